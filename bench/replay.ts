// Replays a file of spans against 100 live evals, beside only reading and JSON-parsing that file.
// `npm run bench:replay -- [SPANS] [ROUNDS]`. Each run is a process of its own, and the two kinds alternate.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { forEachLine } from "../src/judging/spans/lines";
import { fileSource } from "../src/judging/spans/source";
import { estimate } from "../src/features/traffic/estimate";
import { findingsOf } from "../src/features/traffic/findings";
import { replay } from "../src/features/traffic/replay";
import { liveEvals, writeSpans } from "./replay-workload";

const LIVE_EVALS = 100;

const jobs: Record<string, (file: string) => Promise<string>> = {
  async parse(file) {
    let lines = 0;
    await forEachLine(file, (line) => (lines += Number(JSON.parse(line) !== null)));
    return `${lines} lines`;
  },
  async replay(file) {
    const counts = await replay(liveEvals(LIVE_EVALS), fileSource(file));
    const { spans, promptTokens } = estimate([counts], null).total;
    return `${spans.after} selections, ${promptTokens.after?.toFixed()} tokens, ${findingsOf(counts).length} findings`;
  },
};

interface Run {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
  result: string;
}

async function runJob(job: string, file: string): Promise<Run> {
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const result = await jobs[job]!(file);
  const { user, system } = process.cpuUsage(cpuAtStart);
  const megabytes = (process.resourceUsage().maxRSS * 1024) / 1e6;
  return {
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (user + system) / 1e6,
    megabytes,
    result,
  };
}

async function compare(spans: number, rounds: number): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "evalform-replay-"));
  const file = join(folder, "spans.jsonl");
  const run = (job: string): Run => {
    const output = execFileSync(process.execPath, [...process.execArgv, __filename, job, file], {
      encoding: "utf8",
    });
    const { seconds, cpuSeconds, megabytes, result } = JSON.parse(output) as Run;
    console.log(
      `${job.padEnd(6)} ${seconds.toFixed(2)} s, ${cpuSeconds.toFixed(2)} s of CPU, ${megabytes.toFixed()} MB: ${result}`,
    );
    return { seconds, cpuSeconds, megabytes, result };
  };
  try {
    await writeSpans(file, spans);
    console.log(
      `${spans} spans of ${Math.round(statSync(file).size / spans)} bytes, ${LIVE_EVALS} live evals`,
    );
    const pairs = Array.from({ length: rounds }, () => ({ parse: run("parse"), replay: run("replay") }));
    const best = (job: "parse" | "replay"): number => Math.min(...pairs.map((pair) => pair[job].seconds));
    const peak = Math.max(...pairs.map((pair) => pair.replay.megabytes));
    console.log(
      `Best of ${rounds}: ${(best("replay") / best("parse")).toFixed(2)} times the parse (target 2), ${peak.toFixed()} MB (target 300)`,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [first = "1000000", second = "3"] = process.argv.slice(2);
void (first in jobs
  ? runJob(first, second).then((run) => console.log(JSON.stringify(run)))
  : compare(Number(first), Number(second)));
