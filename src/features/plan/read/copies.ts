// The code may hand what we compute from a sensitive value to an output or another provider. It arrives unmarked.
import { kindOf, Marked, sidesOf, type PlanJson, type ResourceChange } from "../../../engine/plan-json";
import type { Output } from "../../../engine/stream";
import type { Path } from "../../../model/problem";
import type { Change } from "../report";
import { KNOWN_AFTER_APPLY } from "../summary";
import { isMarked, textsAt, tracesIn, type Traces } from "./marks";
import { SENSITIVE } from "../../shared/words";

/** Where a scorer holds what is made from an attribute. Guesses could be tested against a hash. */
const MADE_FROM: Record<string, Path[]> = {
  name: [["slug"], ["ref", "name"]],
  model: [["config_hash"]],
  params: [["config_hash"]],
  prompt_template: [["config_hash"], ["prompt_template"]],
  output_spec: [["config_hash"], ["ref", "output"]],
};

const READ_BACK = ["description", "model", "params", "prompt_template", "output_spec"];

function copiesIn(it: Traces): string[] {
  if (it.kind === "live-eval") {
    const series = it.values.flatMap((side) => [...side.at("pins").members.keys()]);
    const paths: Path[] = [["slug"], ...series.map((at) => ["pins", at, "evaluation_name"])];
    return paths.flatMap((path) => (isMarked(it, ...path) ? textsAt(it, ...path) : []));
  }
  return Object.entries(it.kind === "scorer" ? MADE_FROM : {})
    .filter(([attribute]) => isMarked(it, attribute))
    .flatMap(([, paths]) => paths.flatMap((path) => textsAt(it, ...path)));
}

/** A data source gives back a scorer's whole config, of which the code can make what no search would find. */
export function readsSecret(plan: PlanJson): boolean {
  const all = [...tracesIn(plan).values()];
  const holdsSecret = (it: Traces): boolean =>
    it.kind === "scorer" && READ_BACK.some((key) => isMarked(it, key));
  const readers = all.filter(({ kind, isData }) => kind === "scorer" && isData);
  // One that is read during the apply may turn out to be any scorer.
  return (
    readers.some(holdsSecret) ||
    (readers.some((it) => textsAt(it, "config_hash").length === 0) && all.some(holdsSecret))
  );
}

function variablesOf(it: Traces): string[] {
  if (it.kind !== "scorer" || !isMarked(it, "prompt_template")) return [];
  return it.values.flatMap((side) => side.at("variables").members.map(({ value }) => String(value)));
}

/** Gives a test for a value in JSON: whether it holds such a copy. */
export function holdsCopy(plan: PlanJson): (json: string) => boolean {
  const all = [...tracesIn(plan).values()];
  const spelt = [
    ...new Set(all.flatMap(copiesIn).map((copy) => JSON.stringify(copy).slice(1, -1))),
    // These are everyday words, so only a whole string counts.
    ...new Set(all.flatMap(variablesOf).map((name) => JSON.stringify(name))),
  ];
  return (json) => spelt.some((copy) => json.includes(copy));
}

export function hideCopies(changes: Pick<Change, "kind" | "fields">[], plan: PlanJson): void {
  const others = changes.filter(({ kind }) => kind === "other" || kind === "output");
  if (others.length === 0) return;
  const isSecret = holdsCopy(plan);
  const hidesOutputs = readsSecret(plan);
  for (const { kind, fields } of others)
    for (const field of fields) {
      // A ref has a key for each variable.
      field.field = field.field.replace(/(?<=\bvariables\.)[^.]+/g, (key) =>
        isSecret(JSON.stringify(key)) ? SENSITIVE : key,
      );
      for (const side of ["before", "after"] as const) {
        const value = field[side];
        if (
          value !== null &&
          value !== KNOWN_AFTER_APPLY &&
          ((hidesOutputs && kind === "output") || isSecret(value))
        )
          field[side] = SENSITIVE;
      }
    }
}

/** Whether the apply makes a copy that the plan does not hold yet. */
function makesCopy(resource: ResourceChange): boolean {
  const { after } = sidesOf(resource);
  if (kindOf(resource.type) === "other" || !after.sensitive) return false;
  const hasSecretName = after.at("name").sensitive || after.at("pins").sensitive;
  return after.at("config_hash").unknown || (hasSecretName && after.unknown);
}

/** `outputs` are those after the apply of `plan`. */
export function withCopiesMarked(outputs: Record<string, Output>, plan: PlanJson): Record<string, Output> {
  const [isCopy, makesCopies] = [holdsCopy(plan), plan.resource_changes?.some(makesCopy) === true];
  const hidesAll = readsSecret(plan);
  const isSecret = (name: string, { sensitive, value = null }: Output): boolean =>
    sensitive ||
    hidesAll ||
    isCopy(JSON.stringify(value)) ||
    (makesCopies && new Marked(null, plan.output_changes?.[name]?.after_unknown, false).unknown);
  return Object.fromEntries(
    Object.entries(outputs).map(([name, it]) => [name, isSecret(name, it) ? { sensitive: true } : it]),
  );
}
