// Decides which quotes of our provider's messages are shown: those whose source the engine's plan shows unmarked.
// Nothing is searched for. What the plan does not speak of is withheld.
import { joinMarks, type PlanJson, type ResourceChange } from "../../../engine/plan-json";
import type { Quote, View } from "../../../model/words";
import { attaching, isMarked, mark, textsAt, tracesIn, type Traces } from "./marks";

/** What a scorer's ref sums up, and what the API copies into a live eval. */
const CONFIG = ["model", "prompt_template", "output_spec", "params"];

export interface Circumstances {
  /** The messages come from applying the plan, when more is known than it holds. */
  applied: boolean;
  /** Another stack may hold as sensitive what a data source reads here. */
  besideOthers: boolean;
}

/** What was unknown may have turned out sensitive. That cannot happen to what the server names. */
function unknownInputs({ change }: ResourceChange): unknown {
  const { id, slug, ref, pins, definitions, ...rest } = (change.after_unknown ?? {}) as Record<
    string,
    unknown
  >;
  const withoutSlug = (entry: { scorer?: unknown }): unknown =>
    typeof entry.scorer === "object" ? { ...entry, scorer: { ...entry.scorer, slug: false } } : entry;
  return { ...rest, definitions: Array.isArray(definitions) ? definitions.map(withoutSlug) : definitions };
}

/** For each key, whether all that have it pass. A key that none has is missing. */
function verdicts(all: Traces[], attribute: string, passes: (it: Traces) => boolean): Map<string, boolean> {
  const found = new Map<string, boolean>();
  for (const it of all)
    for (const key of textsAt(it, attribute)) found.set(key, found.get(key) !== false && passes(it));
  return found;
}

/** `plan` has its derived marks. Gives the view for the messages of the resource at an address. */
export function viewsOf(plan: PlanJson, { applied, besideOthers }: Circumstances): (address: string) => View {
  const traces = tracesIn(plan);
  const changes = plan.resource_changes ?? [];
  for (const change of applied ? changes : []) {
    const it = traces.get(change.address)!;
    it.marks = joinMarks(it.marks, unknownInputs(change));
  }
  const scorers = [...traces.values()].filter(({ kind }) => kind === "scorer");
  const liveEvals = [...traces.values()].filter(({ kind }) => kind === "live-eval");
  const placesIn = attaching(scorers.filter((it) => CONFIG.some((attribute) => isMarked(it, attribute))));
  for (const it of liveEvals)
    for (const at of placesIn(it)) mark(it, "definitions", at, "scorer", "variables");

  const prompts = verdicts(
    scorers.filter(({ isData }) => !(isData && besideOthers)),
    "config_hash",
    (it) => !isMarked(it, "prompt_template"),
  );
  const names = verdicts(liveEvals, "name", (it) => !isMarked(it, "name"));
  // The state alone says nothing of the values in the code.
  const planned = new Set(changes.map(({ address }) => address));
  const gone = new Set(plan.resource_drift?.flatMap(({ address, change }) => (change.after ? [] : address)));

  return (address) =>
    ({ from = [] }: Quote) => {
      if ("prompt" in from) return prompts.get(from.prompt) === true;
      if ("liveEval" in from) return names.get(from.liveEval) === true;
      const it = traces.get(address);
      if (!it || !(it.isData || planned.has(address) || gone.has(address))) return false;
      return !isMarked(it, ...from);
    };
}
