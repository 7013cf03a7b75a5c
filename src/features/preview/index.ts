// A preview, from the plan to its spans, their verdicts and the cases that they become.
import type { LiveEvalRules } from "../../judging/rules";
import { nameMatcher } from "../../model/names";
import { didYouMean } from "../../model/suggest";
import { plannedValues, withPlan, type FolderPlan } from "../plan/planning";
import type { StackReport } from "../plan/report";
import type { EngineOptions } from "../plan/session";
import type { Caller } from "../shared/caller";
import { finderOf, stemOf } from "../test/cases/owners";
import { endpointFor, MOST_CALLS, type JudgeOptions } from "../test/judges";
import { declaredScorers } from "../test/subjects";
import { withClients } from "../plan/clients";
import { withTrafficInputs, type SpanOptions, type TrafficInput } from "../traffic/inputs";
import { runJudges } from "./judge";
import { previewOf, type JudgePreview, type Preview } from "./preview";
import { openCasesFile, saveCases, type Saved } from "./save";

export interface PreviewOptions extends EngineOptions, SpanOptions, JudgeOptions {
  liveEval?: string[];
  samples?: number;
  judge?: boolean;
  maxCalls?: number;
  saveCases?: string;
}

export interface PreviewResult {
  previews: Preview[];
  saved: Saved | null;
  /** Why the command fails, though it has something to show. */
  errors: string[];
}

const SAMPLES = { read: 2, judge: 10, save: 30, most: 1_000 };
/** For a preview whose number of spans nobody chose. */
const USUAL_MOST_CALLS = 50;

/** The live evals that the code declares, or those whose name or address holds one of `parts`. */
function chosen(
  inputs: TrafficInput[],
  parts: string[],
  isSecret: (liveEval: LiveEvalRules) => boolean,
  caller: Caller,
): TrafficInput[] {
  const declared = ({ after }: LiveEvalRules): boolean => after?.judges.length !== 0;
  const fits = ({ name, address }: LiveEvalRules, part: string): boolean =>
    [name, address].some(nameMatcher([part]));
  const all = inputs.flatMap(({ liveEvals }) => liveEvals).filter(declared);
  if (all.length === 0) throw new Error("The code declares no live eval, so there is nothing to preview.");
  const stray = parts.find((part) => !all.some((liveEval) => fits(liveEval, part)));
  if (stray !== undefined) {
    const names = all.map(({ name }) => name);
    throw new Error(`No live eval has "${stray}" in its name.${didYouMean(stray, names)}`);
  }
  const wanted = new Set(
    all.filter((liveEval) => parts.length === 0 || parts.some((part) => fits(liveEval, part))),
  );
  for (const liveEval of [...wanted].filter(isSecret)) {
    caller.note(`Left out ${liveEval.address}, which has sensitive values.`);
    wanted.delete(liveEval);
  }
  return inputs
    .map(({ liveEvals, source }) => ({ source, liveEvals: liveEvals.filter((it) => wanted.has(it)) }))
    .filter(({ liveEvals }) => liveEvals.length > 0);
}

const judgesOf = (previews: Preview[]): JudgePreview[] =>
  previews.flatMap(({ liveEvals }) => liveEvals).flatMap(({ judges }) => judges);

/** Where the file names a scorer, only that one's spans are judged and saved. */
function narrowTo(path: string, previews: Preview[], caller: Caller): void {
  const all = judgesOf(previews).map((judge) => ({
    judge,
    name: judge.proposed.name,
    title: judge.proposed.name,
  }));
  const named = new Set(finderOf(all)(stemOf(path)).map(({ judge }) => judge));
  if (named.size === 0)
    return caller.note(`${path} names no judge of these live evals, so it gets the spans of all.`);
  for (const preview of previews) {
    for (const liveEval of preview.liveEvals) liveEval.judges = liveEval.judges.filter((it) => named.has(it));
    preview.liveEvals = preview.liveEvals.filter(({ judges }) => judges.length > 0);
  }
}

async function judgeAll(previews: Preview[], plan: FolderPlan, options: PreviewOptions): Promise<string[]> {
  const stacks = plannedValues(plan);
  const liveEvals = previews.flatMap((preview) => preview.liveEvals);
  for (const liveEval of liveEvals) {
    // A held version runs beside the one behind it, and need not run again.
    const held = new Set(
      liveEval.judges.flatMap(({ heldAt, proposed }) => (heldAt === null ? [] : proposed.id)),
    );
    liveEval.judges = liveEval.judges.filter(
      ({ unchanged, proposed }) => !(unchanged && held.has(proposed.id)),
    );
  }
  const work = liveEvals.flatMap(({ stack, judges }) => {
    const { connections } = stacks.find(({ report }) => report.name === stack)!;
    return judges.map((preview) => ({ preview, connections }));
  });
  const sized = options.samples !== undefined || options.saveCases !== undefined;
  const maxCalls = options.maxCalls ?? (sized ? MOST_CALLS : USUAL_MOST_CALLS);
  await withClients((apisOf) =>
    runJudges(work, { ...options, maxCalls, api: stacks.flatMap(apisOf)[0] }, plan.caller),
  );

  const run = judgesOf(previews).filter(({ samples }) => samples.some(({ verdicts }) => verdicts));
  if (run.length === 0) return ["No judge gave a score."];
  const scoreless = run.filter(({ samples }) => !samples.some(({ verdicts }) => verdicts?.proposed.ok));
  return [
    ...new Set(scoreless.map(({ proposed }) => `The proposed version of ${proposed.name} gave no score.`)),
  ];
}

async function previewPlan(
  plan: FolderPlan,
  options: PreviewOptions,
  samples: number,
): Promise<PreviewResult> {
  const declared = declaredScorers(plannedValues(plan));
  const isSecret = ({ sensitive, after }: LiveEvalRules): boolean =>
    sensitive === true || (after?.judges ?? []).some(({ id }) => declared.get(id)?.sensitive);
  const previews: Preview[] = [];
  await withTrafficInputs(plan, options, async (inputs) => {
    for (const { liveEvals, source } of chosen(inputs, options.liveEval ?? [], isSecret, plan.caller))
      previews.push(await previewOf(liveEvals, source, samples, ({ id }) => declared.get(id)?.after));
  });
  const path = options.saveCases;
  if (path !== undefined) narrowTo(path, previews, plan.caller);
  const errors = options.judge ? await judgeAll(previews, plan, options) : [];
  const saved = path === undefined ? null : await saveCases(path, judgesOf(previews));
  if (saved?.added === 0 && saved.kept === 0)
    errors.push(`No span was selected, so ${path} was not written.`);
  return { previews, saved, errors };
}

/** Gives the stacks instead, with their errors, if the plan fails. */
export async function preview(
  caller: Caller,
  stacks: string[],
  options: PreviewOptions,
): Promise<PreviewResult | { failed: StackReport[] }> {
  if (options.spans === undefined && !options.since) {
    throw new Error("A preview needs spans. Give --spans FILE, or --since 24h for the workspace's own.");
  }
  const samples =
    options.samples ?? SAMPLES[options.saveCases !== undefined ? "save" : options.judge ? "judge" : "read"];
  if (samples > SAMPLES.most) throw new Error(`--samples may be at most ${SAMPLES.most}.`);
  // Said before the plan, where it can be known by then.
  if (options.judge && options.local) endpointFor(options, []);
  if (options.saveCases !== undefined) await openCasesFile(options.saveCases);

  return withPlan(caller, stacks, { ...options, whole: true }, async (plan) =>
    plan.report.digest === null ? { failed: plan.report.stacks } : previewPlan(plan, options, samples),
  );
}
