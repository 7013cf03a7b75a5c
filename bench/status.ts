// Times `evalform status` on 100 live evals, each re-pinned once, and again with ten times the scores.
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startWorkspace, type Workspace } from "../src/workspace";
import { CLI, freshFolder, measure, medianOf, printHead, printRow } from "./measure";

const LIVE_EVALS = 100;
const RUNS = 3;

function addLiveEval({ studio }: Workspace, number: number): { id: string; slug: string; name: string } {
  const config = {
    model: "mistral-small-latest",
    prompt_template: "{{ transcript }}",
    output_spec: { type: "numeric", min: 1, max: 5 },
  } as const;
  const { slug } = studio.createScorer({ name: `Judge ${number}`, kind: "llm_judge", config });
  const selectors = [{ source_kind: "span" as const, filter: `service.name = 'app-${number}'` }];
  const made = studio.createLiveEval({ name: `App ${number}`, selectors, definitions: [{ slug }] });
  return { id: made.id, slug, name: `judge:${made.pipeline_configs[0]!.slug}` };
}

/** A span and its score, as the local workspace saves them. That spares the benchmark a judge. */
function scoredSpan(name: string, app: number, time: number, score_value: number): object[] {
  const [traceId, spanId] = [randomBytes(16).toString("hex"), randomBytes(8).toString("hex")];
  const times = { startTimeUnixNano: `${time}000000`, endTimeUnixNano: `${time}000000` };
  const blank = {
    parentSpanId: "",
    kind: 3,
    statusCode: 0,
    statusMessage: "",
    scopeName: "",
    scopeVersion: "",
  };
  const attributes = {
    resourceAttributes: { "service.name": `app-${app}` },
    scopeAttributes: {},
    spanAttributes: {},
  };
  const ids = { trace_id: traceId, span_id: spanId, response_id: "", conversation_id: "" };
  const verdict = { score_value, score_label: "", explanation: "Synthetic.", metadata: {} };
  return [
    { traceId, spanId, name: "chat", ...times, ...blank, ...attributes },
    { ...ids, timestamp: new Date(time).toISOString(), evaluation_name: name, ...verdict },
  ];
}

/** So far: that of the commands that have ended, and that of this process, which is the server. */
function cpuSeconds(): [commands: number, server: number] {
  const ticks = readFileSync("/proc/self/stat", "utf8").split(") ")[1]!.split(" ").slice(11, 15).map(Number);
  return [(ticks[2]! + ticks[3]!) / 100, (ticks[0]! + ticks[1]!) / 100];
}

async function measureWith(scoresEach: number): Promise<void> {
  const folder = freshFolder("status", {});
  const workspace = await startWorkspace({ file: join(folder, "workspace.json"), readings: "likely" });
  try {
    const liveEvals = Array.from({ length: LIVE_EVALS }, (_, number) => addLiveEval(workspace, number));
    const records: object[][] = [[{ format: "evalform-telemetry", version: 1 }]];
    const scoreHalf = async (): Promise<void> => {
      await sleep(5);
      for (let span = 0; span < scoresEach / 2; span++)
        liveEvals.forEach(({ name }, app) => records.push(scoredSpan(name, app, Date.now(), 1 + (span % 5))));
      await sleep(5);
    };
    await scoreHalf();
    for (const { id, slug } of liveEvals) {
      const { config } = workspace.studio.scorers().find((scorer) => scorer.slug === slug)!.latest_version;
      workspace.studio.editScorer(slug, { config: { ...config, prompt_template: "New: {{ transcript }}" } });
      workspace.studio.updateLiveEval(id, { definitions: [{ slug }] });
    }
    await scoreHalf();
    const lines = records.flat().map((record) => `${JSON.stringify(record)}\n`);
    writeFileSync(join(folder, "workspace.telemetry.jsonl"), lines.join(""));
    await workspace.scored();

    const before = cpuSeconds();
    const run = await medianOf(RUNS, () => measure([...CLI, "status", "--check"], { folder, workspace }));
    const cpu = cpuSeconds().map((after, place) => ((after - before[place]!) / RUNS).toFixed(2));
    printRow(LIVE_EVALS * scoresEach, run.seconds.toFixed(2), ...cpu, run.requests, run.totalMb.toFixed());
  } finally {
    await workspace.close();
  }
}

export async function measureStatus(): Promise<void> {
  printHead("Scores, and spans", "Seconds", "CPU of status (s)", "CPU of the server (s)", "Requests", "MB");
  for (const scoresEach of [40, 400]) await measureWith(scoresEach);
}
