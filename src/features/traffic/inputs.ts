// Pairs the live evals of a plan with the spans that they are tried on.
import type { MistralApi } from "../../api/client";
import { sampleSpans } from "../../api/spans";
import { count } from "./render/words";
import type { LiveEvalRules } from "../../judging/rules";
import { fileSource, WINDOW_SECONDS, type SpanSource } from "../../judging/spans/source";
import { withClients } from "../plan/clients";
import { plannedValues, type FolderPlan } from "../plan/planning";
import type { Caller } from "../shared/caller";
import { liveEvalRules } from "./rules";

/** One of the two is set. */
export interface SpanOptions {
  spans?: string;
  since?: keyof typeof WINDOW_SECONDS;
}

export interface TrafficInput {
  liveEvals: LiveEvalRules[];
  source: SpanSource;
}

export class UnreadableSpans extends Error {}

const SPANS_PER_UPDATE = 10_000;

function withCount(source: SpanSource, caller: Caller): SpanSource {
  return (visit) =>
    caller.progress("Reading spans", (update) => {
      let read = 0;
      return source((span, weight) => {
        if (++read % SPANS_PER_UPDATE === 0) update(`Reading spans: ${count(read)}`);
        visit(span, weight);
      });
    });
}

function searchSource(apis: MistralApi[], seconds: number): SpanSource {
  return async (visit) => {
    const [api, ...others] = apis;
    if (!api || others.length > 0) {
      throw new UnreadableSpans(
        "--since needs the provider blocks of a stack to reach exactly one workspace.",
      );
    }
    return sampleSpans(api.transport, seconds, visit);
  };
}

/** A file serves all stacks. With `--since`, each workspace gives the spans for its own live evals. */
export async function withTrafficInputs<T>(
  plan: FolderPlan,
  { spans, since }: SpanOptions,
  work: (inputs: TrafficInput[]) => Promise<T>,
): Promise<T> {
  return withClients(async (apisOf) => {
    const inputs = new Map<unknown, TrafficInput>();
    for (const stack of plannedValues(plan).filter(({ liveEvals }) => liveEvals.length > 0)) {
      const apis = apisOf(stack);
      const key = spans ?? (apis.length === 1 ? apis[0] : stack);
      const source = since ? searchSource(apis, WINDOW_SECONDS[since]) : fileSource(spans!);
      if (!inputs.has(key)) inputs.set(key, { liveEvals: [], source: withCount(source, plan.caller) });
      inputs.get(key)!.liveEvals.push(...(await liveEvalRules(stack, apis)));
    }
    return work([...inputs.values()]);
  });
}
