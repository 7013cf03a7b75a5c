// The traffic part of `evalform plan`.
import { NOT_CHECKED } from "../../model/problem";
import { ApiError } from "../../api/http/errors";
import type { PlanReport } from "../plan/report";
import { diagnostic, sortDiagnostics, type Diagnostic } from "../../engine/diagnostic";
import { count } from "./render/words";
import { estimate } from "./estimate";
import { findingsOf } from "./findings";
import { perDay, type Traffic } from "./result";
import { replay, type Replay } from "./replay";
import type { FolderPlan } from "../plan/planning";
import { UnreadableSpans, withTrafficInputs, type SpanOptions, type TrafficInput } from "./inputs";
import { trafficJson } from "./render/json";
import { trafficHeadline, trafficSections } from "./render/markdown";
import { trafficParagraphs } from "./render/text";

export interface TrafficOptions extends SpanOptions {
  maxJudgeCalls?: number;
}

type Report = (stack: string | null, entry: Diagnostic) => void;

/** A key may manage live evals and not read spans. The plan is then still good, and its traffic unknown. */
async function replayOrUnknown({ liveEvals, source }: TrafficInput, report: Report): Promise<Replay> {
  const stack = liveEvals[0]!.stack;
  try {
    const result = await replay(liveEvals, source);
    if (result.coverage.read > 0) return result;
    report(
      stack,
      diagnostic("warning", NOT_CHECKED, "Traffic is unknown: the workspace has no spans in this window."),
    );
  } catch (error) {
    if (!(error instanceof ApiError || error instanceof UnreadableSpans)) throw error;
    report(
      stack,
      diagnostic("warning", NOT_CHECKED, "Traffic is unknown: the spans could not be read.", error.message),
    );
  }
  const unknown = liveEvals.map(({ before, after, ...liveEval }) => ({
    ...liveEval,
    before: before?.running ? null : before,
    after: after?.running ? null : after,
  }));
  return replay(unknown, async () => ({ read: 0, total: 0, seconds: null }));
}

/** A limit that cannot be checked is not met. */
function limitError({ total, coverage }: Traffic, limit: number): Diagnostic | null {
  if (total.judgeCalls.after === 0) return null;
  const calls = perDay(total, coverage)?.judgeCalls.after ?? null;
  if (calls === null) {
    const cause =
      total.judgeCalls.after === null
        ? "The calls of some live eval are unknown: see the traffic figures."
        : "Each span needs a start time, and the spans must cover a minute or more.";
    return diagnostic(
      "error",
      "judge-call-limit",
      "--max-judge-calls cannot be checked: the calls a day are unknown.",
      cause,
    );
  }
  if (Math.round(calls * 100) / 100 <= limit) return null;
  const message = `This plan would make about ${count(calls)} judge calls a day, and the limit is ${count(limit)}.`;
  return diagnostic(
    "error",
    "judge-call-limit",
    message,
    "Lower a sampling rate, narrow a filter, or raise --max-judge-calls.",
  );
}

/** Adds the estimate and its warnings to the plan's report. Above the limit, the plan loses its digest. */
export async function addTraffic(plan: FolderPlan, options: TrafficOptions): Promise<void> {
  const report: PlanReport = plan.report;
  const add: Report = (name, entry) =>
    report.stacks.find((stack) => stack.name === name)!.diagnostics.push(entry);
  const replays = await withTrafficInputs(plan, options, async (inputs) => {
    const done: Replay[] = [];
    for (const input of inputs) done.push(await replayOrUnknown(input, add));
    return done;
  });
  for (const { stack, address, code, message, detail } of replays.flatMap(findingsOf)) {
    add(stack, { ...diagnostic("warning", code, message, detail), address });
  }
  const traffic = estimate(replays, options.since ?? null);
  (report.supplements ??= []).push({
    paragraphs: (colors) => trafficParagraphs(traffic, colors),
    headlines: () => trafficHeadline(traffic),
    sections: () => trafficSections(traffic),
    json: () => trafficJson(traffic),
  });
  const error = options.maxJudgeCalls === undefined ? null : limitError(traffic, options.maxJudgeCalls);
  if (error) {
    add(report.stacks[0]!.name, error);
    report.digest = null;
  }
  for (const stack of report.stacks) stack.diagnostics = sortDiagnostics(stack.diagnostics);
}
