// The main job from start to end, on a copy of the example app and against the local workspace.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import picocolors from "picocolors";
import { packageRoot } from "../src/engine/plugin/identity";

const root = packageRoot();
const folder = mkdtempSync(join(tmpdir(), "evalform-demo-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(1));

const colors = picocolors.createColors(process.stdout.isTTY === true);
let steps = 0;

function copyExample(): void {
  for (const path of ["cdktf.json", "examples"])
    cpSync(join(root, path), join(folder, path), { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(root, join(folder, "node_modules", "evalform"));
  for (const name of ["cdktf", "constructs", "sucrase"]) {
    symlinkSync(join(root, "node_modules", name), join(folder, "node_modules", name));
  }
}

function step(title: string): void {
  console.log(`\n${colors.bold(colors.cyan(`${++steps}. ${title}`))}`);
}

function edit(path: string, before: string, after: string): void {
  const file = join(folder, "examples", "cdktf", path);
  const text = readFileSync(file, "utf8");
  if (!text.includes(before)) throw new Error(`${path} does not hold "${before}".`);
  writeFileSync(file, text.replace(before, after));
}

/** Ends the demo unless the command exits with `expected`. */
function evalform(command: string, expected = 0): void {
  console.log(colors.dim(`$ evalform ${command}\n`));
  const cli = join(root, "dist", "cli", "main.mjs");
  const { status } = spawnSync(process.execPath, [cli, ...command.split(" ")], {
    cwd: folder,
    stdio: "inherit",
  });
  if (status === expected) return;
  console.error(`\nThe demo stops here: that command should have exited with ${expected}.`);
  process.exit(1);
}

/** Gives its URL. */
async function startStandIn(): Promise<string> {
  const child = spawn(process.execPath, [join(root, "examples", "stand-in-judge.mjs")], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => child.kill());
  const [url] = (await once(child.stdout, "data")) as [Buffer];
  child.stdout.destroy();
  child.unref();
  return url.toString().trim();
}

async function main(): Promise<void> {
  copyExample();

  step("Create the scorers and live evals of examples/cdktf in the local workspace.");
  evalform("apply --local --auto-approve");

  step("Plan again. There is nothing left to do.");
  evalform("plan --local --detailed-exitcode");

  step("Edit a prompt. One plan shows the new version, and the live eval that must follow it.");
  edit(
    "prompts/refund-accuracy.j2",
    "Ignore tone and length.",
    "A promise that the policy does not cover is wrong.",
  );
  evalform("plan --local --out reviewed.plan");

  step("Apply exactly that plan.");
  evalform("apply reviewed.plan");

  step("Widen a filter. On a day of synthetic spans, the plan shows how much more would be judged.");
  edit("main.ts", "service.name = 'refunds'", "service.name IN ('refunds', 'returns')");
  const spans = execFileSync(process.execPath, [join(root, "examples", "spans.mjs")], {
    maxBuffer: Infinity,
  });
  writeFileSync(join(folder, "spans.jsonl"), spans);
  evalform("plan --local --spans spans.jsonl");

  step("Apply it. The live eval is updated, and nothing is re-pinned.");
  evalform("apply --local --auto-approve");

  step("Try a larger model for one judge. The calls stay the same, and the cost passes a limit.");
  const leakJudge = (size: string): string => `data leak",\n  model: "mistral-${size}-latest"`;
  edit("main.ts", leakJudge("small"), leakJudge("large"));
  evalform("plan --local --spans spans.jsonl --max-cost 0.22", 1);
  edit("main.ts", leakJudge("large"), leakJudge("small"));

  step("Trim the Tone prompt. Its labelled cases show that the judge gets worse, and the plan fails.");
  console.log(
    "There is no account, so a rule-based stand-in answers. It is no model, and its results say nothing about one.",
  );
  const test = `--cases examples/cdktf/cases --judge-url ${await startStandIn()} --judge-model rule-based-stand-in`;
  edit("prompts/tone.j2", "blames, mocks or dismisses", "dismisses");
  evalform(`plan --local --test ${test}`, 1);

  step("Trim it with more care. The deployed version's answers come from the cache, and the test passes.");
  edit("prompts/tone.j2", "dismisses the customer", "blames, mocks or dismisses");
  evalform(`test tone --local ${test}`);

  step("Mistype a variable in a mapping. The checks catch it with no key and no network.");
  edit("main.ts", "{ policy:", "{ polcy:");
  evalform("validate", 1);

  console.log(`\nThat is the demo. It ran in a temporary copy, which is now removed.`);
}

void main();
