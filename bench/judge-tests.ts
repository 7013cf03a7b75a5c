// `evalform test` beside a bare loop of requests and a plan: `npx tsx bench/judge-tests.ts`, after a build.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startWorkspace } from "../src/workspace";
import {
  CLI,
  freshFolder,
  measure,
  median,
  printHead,
  printRow,
  type Measurement,
  LATENCY_MS,
} from "./measure";
import { startJudge } from "./scripted-judge";
import { DIALECTS, hclOf } from "./workload";

const CALL_MS = 200;
const CASES = 200;
const LOOP_AT_ONCE = 16;
const QUICK_RUNS = 9;

function casesOf(count: number): string {
  const one = (id: number): object => ({
    id,
    input: `Question ${id}`,
    output: "An answer of some length. ".repeat(20),
    variables: { policy: "30 days" },
    expected: 5,
  });
  return Array.from({ length: count }, (_, id) => JSON.stringify(one(id))).join("\n");
}

/** In this process, so it pays for no start-up. */
async function bareLoop(url: string, calls: number): Promise<number> {
  const started = performance.now();
  const worker = async (): Promise<void> => {
    while (calls-- > 0) await (await fetch(url, { method: "POST", body: "{}" })).text();
  };
  await Promise.all(Array.from({ length: LOOP_AT_ONCE }, worker));
  return (performance.now() - started) / 1000;
}

async function main(): Promise<void> {
  const judge = await startJudge(CALL_MS);
  const { url } = judge;
  const workspace = await startWorkspace({ latencyMs: LATENCY_MS });
  const deployed = hclOf(DIALECTS.evalform, 3, workspace);
  const proposed = deployed.replace("Policy:", "The policy:");
  const scorer = /resource "evalform_scorer" "(.*?)"/.exec(deployed)![1];
  const folder = freshFolder("judge-tests", {});
  mkdirSync(join(folder, "cases"));
  const run = (code: string, ...args: string[]): Promise<Measurement> => {
    writeFileSync(join(folder, "main.tf"), code);
    Object.assign(judge, { answered: 0, refused: 0 });
    return measure([...CLI, ...args], { folder, workspace, env: { EVALFORM_JUDGE_URL: url } });
  };
  /** The floor makes it fail if a case is lost. */
  const test = async (calls: number): Promise<Measurement> => {
    const result = await run(proposed, "test", "--min-agreement", "1");
    if (judge.answered !== calls) throw new Error(`The test made ${judge.answered} calls, not ${calls}.`);
    return result;
  };
  const uncached = async (cases: number): Promise<number> => {
    rmSync(join(folder, ".evalform", "cache"), { recursive: true, force: true });
    writeFileSync(join(folder, "cases", `${scorer}.jsonl`), casesOf(cases));
    return (await test(2 * cases)).seconds;
  };
  const compare = (what: string, first: number, second: number): void =>
    printRow(what, first.toFixed(2), second.toFixed(2), (first / second).toFixed(2));

  await run(deployed, "apply", "--auto-approve");
  printHead(`Two versions, ${CALL_MS} ms a call`, "First (s)", "Second (s)", "First ÷ second");
  const usual = await uncached(CASES);
  compare(`${CASES} cases; a bare loop of ${LOOP_AT_ONCE} at once`, usual, await bareLoop(url, 2 * CASES));

  const [cached, plans]: [Measurement[], Measurement[]] = [[], []];
  while (plans.length < QUICK_RUNS) {
    cached.push(await test(0));
    plans.push(await run(deployed, "plan", "--detailed-exitcode"));
  }
  compare("The same from the cache; a plan with no changes", median(cached).seconds, median(plans).seconds);

  judge.most = LOOP_AT_ONCE;
  const limited = await uncached(CASES);
  compare(
    `With 429s above ${judge.most} at once (${judge.refused} met, no case lost); without`,
    limited,
    usual,
  );
  judge.most = Infinity;
  compare(`${10 * CASES} cases; ${CASES} cases`, await uncached(10 * CASES), usual);

  judge.close();
  await workspace.close();
}

void main();
