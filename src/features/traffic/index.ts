// The traffic part of `evalform plan`.
import { NOT_CHECKED } from "../../model/problem";
import { ApiError } from "../../api/http/errors";
import type { PlanReport } from "../plan/report";
import { diagnostic, sortDiagnostics, type Diagnostic } from "../../engine/diagnostic";
import type { MistralApi } from "../../api/client";
import { loadPrices } from "../../judging/prices";
import type { Model } from "../../model/responses";
import { estimate, type Pricing } from "./estimate";
import { findingsOf } from "./findings";
import { limitErrors, type Limits } from "./limits";
import { replay, type Replay } from "./replay";
import { withClients } from "../plan/clients";
import { plannedValues, type FolderPlan } from "../plan/planning";
import { UnreadableSpans, withTrafficInputs, type SpanOptions, type TrafficInput } from "./inputs";
import { trafficJson } from "./render/json";
import { trafficHeadline, trafficSections } from "./render/markdown";
import { trafficParagraphs } from "./render/text";

export interface TrafficOptions extends SpanOptions, Limits {
  /** A file that replaces the list prices. */
  prices?: string;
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

/** A workspace whose list cannot be read keeps the aliases of the price table. */
function modelsByStack(plan: FolderPlan): Promise<Pricing["models"]> {
  return withClients(async (apisOf) => {
    const lists = new Map<MistralApi, Promise<Model[]>>();
    const listOf = (api: MistralApi): Promise<Model[]> => {
      if (!lists.has(api))
        lists.set(
          api,
          api.models().catch((error: Error) => (error instanceof ApiError ? [] : Promise.reject(error))),
        );
      return lists.get(api)!;
    };
    const entries = plannedValues(plan)
      .filter(({ liveEvals }) => liveEvals.length > 0)
      .map(
        async (stack) => [stack.report.name, (await Promise.all(apisOf(stack).map(listOf))).flat()] as const,
      );
    return new Map(await Promise.all(entries));
  });
}

/** Adds the estimate and its warnings to the plan's report. Above a limit, the plan loses its digest. */
export async function addTraffic(plan: FolderPlan, options: TrafficOptions): Promise<void> {
  const report: PlanReport = plan.report;
  const add: Report = (name, entry) =>
    report.stacks.find((stack) => stack.name === name)!.diagnostics.push(entry);
  const pricing = { table: await loadPrices(options.prices), models: await modelsByStack(plan) };
  const replays = await withTrafficInputs(plan, options, async (inputs) => {
    const done: Replay[] = [];
    for (const input of inputs) done.push(await replayOrUnknown(input, add));
    return done;
  });
  for (const { stack, address, code, message, detail } of replays.flatMap(findingsOf)) {
    add(stack, { ...diagnostic("warning", code, message, detail), address });
  }
  const traffic = estimate(replays, options.since ?? null, pricing);
  (report.supplements ??= []).push({
    paragraphs: (colors) => trafficParagraphs(traffic, colors),
    headlines: () => trafficHeadline(traffic),
    sections: () => trafficSections(traffic),
    json: () => trafficJson(traffic),
  });
  for (const error of limitErrors(traffic, options)) {
    add(report.stacks[0]!.name, error);
    report.digest = null;
  }
  for (const stack of report.stacks) stack.diagnostics = sortDiagnostics(stack.diagnostics);
}
