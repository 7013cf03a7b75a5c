// Our resources on both sides of a plan, changed or not, for those who work out what a plan does to traffic.
import type { LiveEvalState } from "../../../model/live-eval/declaration";
import type { ScorerState } from "../../../model/scorer/declaration";
import {
  kindOf,
  sidesOf,
  storedResources,
  type PlanJson,
  type ResourceChange,
} from "../../../engine/plan-json";

/** Raw: what is sensitive is not hidden, and what is unknown is left out. */
export interface ResourceValues<T> {
  address: string;
  before: T | null;
  after: T | null;
  /** Mirrors `after`, with `true` at each place that is known only after apply. */
  unknown: unknown;
  /** Whether any part of it must not be shown. */
  sensitive: boolean;
  sensitiveName?: boolean;
}

export interface StackValues {
  /** Data sources too, which are the same before and after. */
  scorers: ResourceValues<ScorerState>[];
  /** Only those that the stack manages. */
  liveEvals: ResourceValues<LiveEvalState>[];
}

export function valuesOf(plan: PlanJson): StackValues {
  const read = storedResources(plan)
    .filter(({ mode }) => mode === "data")
    .map(({ values, sensitive_values, ...resource }) => ({
      ...resource,
      change: { actions: [], before: values, after: values, before_sensitive: sensitive_values },
    }));
  const all: ResourceChange[] = [...read, ...(plan.resource_changes ?? [])];
  const ofKind = <T>(kind: string): ResourceValues<T>[] =>
    all
      .filter(({ type, mode }) => kindOf(type) === kind && (kind === "scorer" || mode !== "data"))
      .map((resource) => {
        const { before, after } = sidesOf(resource);
        return {
          address: resource.address,
          before: before.value as T | null,
          after: after.value as T | null,
          unknown: after.unknownMarks,
          sensitive: after.sensitive,
          sensitiveName: after.at("name").sensitive,
        };
      });
  return { scorers: ofKind("scorer"), liveEvals: ofKind("live-eval") };
}
