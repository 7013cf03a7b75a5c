// evalform preview
import { didYouMean } from "../model/suggest";
import { endpointFromEnvironment } from "../api/http/endpoint";
import type { Connection } from "../engine/plugin/hosting";
import { previewJson } from "../features/preview/json";
import { renderPreviewText } from "../features/preview/text";
import { Judge } from "../judging/judge";
import { judgeEndpoint, NO_JUDGE, type JudgeChoice, type JudgeEndpoint } from "../judging/judge-endpoint";
import { previewOf, runJudges, type Preview } from "../features/preview/preview";
import type { LiveEvalRules } from "../judging/rules";
import { colors, note, print, printJson } from "./shared/output";
import { plannedValues, withPlan, type FolderPlan } from "../features/plan/planning";
import { withProgress } from "./shared/progress";
import type { EngineOptions } from "../features/plan/session";
import { showErrors } from "./shared/show";
import { withTrafficInputs, type SpanOptions, type TrafficInput } from "../features/traffic/inputs";
import { terminal } from "./shared/terminal";

export interface PreviewOptions extends EngineOptions, SpanOptions, JudgeChoice {
  liveEval?: string[];
  samples?: number;
  judge?: boolean;
  maxCalls: number;
  format: "text" | "json";
}

const SAMPLES_TO_READ = 2;
const SAMPLES_TO_JUDGE = 10;
const MAX_SAMPLES = 1_000;
const BAR_WIDTH = 20;

/** The live evals that the code declares, or those whose name or address holds one of `parts`. */
function chosen(inputs: TrafficInput[], parts: string[] = []): TrafficInput[] {
  const declared = ({ after }: LiveEvalRules): boolean => after?.judges.length !== 0;
  const fits = ({ name, address }: LiveEvalRules, part: string): boolean =>
    [name, address].some((text) => text.toLowerCase().includes(part.toLowerCase()));
  const all = inputs.flatMap(({ liveEvals }) => liveEvals).filter(declared);
  if (all.length === 0) throw new Error("The code declares no live eval, so there is nothing to preview.");
  const stray = parts.find((part) => !all.some((liveEval) => fits(liveEval, part)));
  if (stray !== undefined) {
    throw new Error(
      `No live eval has "${stray}" in its name.${didYouMean(
        stray,
        all.map(({ name }) => name),
      )}`,
    );
  }
  const wanted = new Set(
    all.filter((liveEval) => parts.length === 0 || parts.some((part) => fits(liveEval, part))),
  );
  for (const liveEval of wanted) {
    if (!liveEval.sensitive) continue;
    note(`Left out ${liveEval.address}, which has sensitive values.`);
    wanted.delete(liveEval);
  }
  return inputs
    .map(({ liveEvals, source }) => ({
      source,
      liveEvals: liveEvals.filter((liveEval) => wanted.has(liveEval)),
    }))
    .filter(({ liveEvals }) => liveEvals.length > 0);
}

/** The stack's own server judges unless another is named. Under `--local` nothing does unless it is named. */
function endpointFor(options: PreviewOptions, connections: Connection[]): JudgeEndpoint {
  const named = judgeEndpoint(options);
  const endpoint = options.local
    ? named && judgeEndpoint(options, endpointFromEnvironment())
    : judgeEndpoint(options, connections[0]);
  if (!endpoint) throw new Error(NO_JUDGE);
  if (!named && new Set(connections.map(({ serverUrl, workspace }) => serverUrl + workspace?.id)).size > 1) {
    throw new Error("This stack reaches several workspaces. Name the judge with --judge-url.");
  }
  return endpoint;
}

async function judgeAll(previews: Preview[], plan: FolderPlan, options: PreviewOptions): Promise<void> {
  const liveEvals = previews.flatMap((preview) => preview.liveEvals);
  const stacks = plannedValues(plan).filter(({ report }) =>
    liveEvals.some(({ stack }) => stack === report.name),
  );
  const judges = new Map(
    stacks.map(({ report, connections }) => [report.name, new Judge(endpointFor(options, connections))]),
  );
  const work = liveEvals.flatMap((liveEval) =>
    liveEval.judges.map((preview) => ({ preview, judge: judges.get(liveEval.stack)! })),
  );
  await withProgress("Judging", (update) =>
    runJudges(work, options.maxCalls, (done, total) => {
      const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / (total || 1))).padEnd(BAR_WIDTH, "░");
      update(`Judging ${bar} ${done} of ${total} calls`);
    }),
  ).finally(() => Promise.all([...judges.values()].map((judge) => judge.close())));
  if ([...judges.values()].every(({ counts }) => counts.scored === 0)) {
    note("Error: No judge gave a score.");
    process.exitCode = 1;
  }
}

export async function preview(stacks: string[], options: PreviewOptions): Promise<void> {
  if (options.spans === undefined && !options.since) {
    throw new Error("A preview needs spans. Give --spans FILE, or --since 24h for the workspace's own.");
  }
  const samples = options.samples ?? (options.judge ? SAMPLES_TO_JUDGE : SAMPLES_TO_READ);
  if (samples > MAX_SAMPLES) throw new Error(`--samples may be at most ${MAX_SAMPLES}.`);
  // Said before the plan, where it can be known by then.
  if (options.judge && options.local) endpointFor(options, []);

  await withPlan(terminal, stacks, { ...options, whole: true }, async (plan) => {
    if (plan.report.digest === null) return showErrors(plan.report.stacks);
    const previews: Preview[] = [];
    await withTrafficInputs(plan, options, async (inputs) => {
      for (const { liveEvals, source } of chosen(inputs, options.liveEval))
        previews.push(await previewOf(liveEvals, source, samples));
    });
    if (options.judge) await judgeAll(previews, plan, options);
    const since = options.since ?? null;
    if (options.format === "json") printJson(previewJson(previews, since));
    else print(renderPreviewText(previews, { since, judged: options.judge === true }, colors));
  });
}
