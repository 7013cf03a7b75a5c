// What `show -json` prints for a plan, as far as we read it.
import { UNKNOWN } from "../model/draft";
import type { Path } from "../model/problem";
import { LIVE_EVAL_TYPE } from "../model/live-eval/declaration";
import { SCORER_TYPE } from "../model/scorer/declaration";

export type Kind = "scorer" | "live-eval" | "other" | "output";

export interface ResourceChange {
  address: string;
  previous_address?: string;
  deposed?: string;
  action_reason?: string;
  mode: "managed" | "data" | "ephemeral";
  type: string;
  change: {
    actions: string[];
    before: unknown;
    after: unknown;
    /** These three mirror the values, with `true` at each place that they mark. */
    after_unknown?: unknown;
    before_sensitive?: unknown;
    after_sensitive?: unknown;
    importing?: { id?: string };
  };
}

export interface StoredResource {
  address: string;
  mode: "managed" | "data";
  type: string;
  name: string;
  values: unknown;
  sensitive_values?: unknown;
}

interface StoredModule {
  resources?: StoredResource[];
  child_modules?: StoredModule[];
}

export interface ActionInvocation {
  address: string;
  config_values?: unknown;
  config_unknown?: unknown;
  config_sensitive?: unknown;
  lifecycle_action_trigger?: { triggering_resource_address: string; action_trigger_event: string };
}

export interface PlanJson {
  format_version?: string;
  errored?: boolean;
  variables?: Record<string, { value: unknown }>;
  configuration?: { root_module?: { outputs?: Record<string, { sensitive?: boolean }> } };
  resource_changes?: ResourceChange[];
  resource_drift?: ResourceChange[];
  output_changes?: Record<string, ResourceChange["change"]>;
  action_invocations?: ActionInvocation[];
  prior_state?: { values?: { root_module: StoredModule } };
}

export function kindOf(type: string): Kind {
  return type === SCORER_TYPE ? "scorer" : type === LIVE_EVAL_TYPE ? "live-eval" : "other";
}

/** The state after its refresh, with the data sources that were read. */
export function storedResources(plan: PlanJson): StoredResource[] {
  const within = (module: StoredModule): StoredResource[] => [
    ...(module.resources ?? []),
    ...(module.child_modules ?? []).flatMap(within),
  ];
  return within(plan.prior_state?.values?.root_module ?? {});
}

/** Terraform 1.11 plans what leaves the code from the state before its refresh. Changes `plan`, and gives it back. */
export function withRefreshedRemovals(plan: PlanJson): PlanJson {
  const drift = new Map(plan.resource_drift?.map(({ address, change }) => [address, change]));
  for (const { address, deposed, change } of plan.resource_changes ?? []) {
    const found = drift.get(address);
    if (!found?.after || deposed || change.after !== null) continue;
    change.before = found.after;
    change.before_sensitive = joinMarks(change.before_sensitive, found.after_sensitive);
  }
  return plan;
}

function child(tree: unknown, step: string | number): unknown {
  if (typeof tree !== "object" || tree === null || !Object.hasOwn(tree, step)) return undefined;
  return (tree as Record<string, unknown>)[step];
}

function anyMarked(marks: unknown): boolean {
  return marks === true || (typeof marks === "object" && Object.values(marks ?? {}).some(anyMarked));
}

function draftOf(value: unknown, marks: unknown): unknown {
  if (marks === true) return UNKNOWN;
  if (!anyMarked(marks)) return value;
  if (Array.isArray(value)) return value.map((member, index) => draftOf(member, child(marks, index)));
  const keys = Object.keys({ ...(value as object), ...(marks as object) });
  return Object.fromEntries(keys.map((key) => [key, draftOf(child(value, key), child(marks, key))]));
}

/** A value of the plan, with the engine's marks on it. */
export class Marked {
  constructor(
    readonly value: unknown,
    readonly unknownMarks: unknown,
    readonly sensitiveMarks: unknown,
  ) {}

  at(...path: Path): Marked {
    const marksAt = (marks: unknown): unknown =>
      path.reduce((tree, step) => tree === true || child(tree, step), marks);
    return new Marked(
      path.reduce(child, this.value),
      marksAt(this.unknownMarks),
      marksAt(this.sensitiveMarks),
    );
  }

  /** As the provider saw it. */
  get draft(): unknown {
    return draftOf(this.value ?? null, this.unknownMarks);
  }

  /** The members of a list, which are none while the list itself is unknown. */
  get members(): Marked[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.at(index)) : [];
  }

  /** In whole or in part. */
  get unknown(): boolean {
    return anyMarked(this.unknownMarks);
  }

  /** In whole or in part. */
  get sensitive(): boolean {
    return anyMarked(this.sensitiveMarks);
  }
}

export function joinMarks(a: unknown, b: unknown): unknown {
  if (a === true || !anyMarked(b)) return a;
  if (b === true || !anyMarked(a)) return b;
  const steps = Object.keys({ ...(a as object), ...(b as object) });
  return Object.fromEntries(steps.map((step) => [step, joinMarks(child(a, step), child(b, step))]));
}

/** What is sensitive on one side is so on both, since the value may be the same. */
export function sidesOf({ change }: Pick<ResourceChange, "change">): { before: Marked; after: Marked } {
  const sensitive = joinMarks(change.before_sensitive, change.after_sensitive);
  return {
    before: new Marked(change.before, false, sensitive),
    after: new Marked(change.after, change.after_unknown, sensitive),
  };
}
