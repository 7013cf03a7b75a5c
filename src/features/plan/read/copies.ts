// The code may hand what we compute from a sensitive value to an output or another provider. It arrives unmarked.
import { kindOf, Marked, sidesOf, type PlanJson, type ResourceChange } from "../../../engine/plan-json";
import type { Output } from "../../../engine/stream";
import type { Path } from "../../../model/problem";
import type { Change } from "../report";
import { SENSITIVE } from "../summary";
import { isMarked, textsAt, tracesIn, type Traces } from "./marks";

/** Where a scorer holds what is made from an attribute. Guesses could be tested against a hash. */
const MADE_FROM: Record<string, Path[]> = {
  name: [["slug"], ["ref", "name"]],
  model: [["config_hash"]],
  params: [["config_hash"]],
  prompt_template: [["config_hash"]],
  output_spec: [["config_hash"], ["ref", "output"]],
};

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

/** Gives a test for a value in JSON: whether it holds such a copy. */
export function holdsCopy(plan: PlanJson): (json: string) => boolean {
  const copies = new Set([...tracesIn(plan).values()].flatMap(copiesIn));
  const spelt = [...copies].map((copy) => JSON.stringify(copy).slice(1, -1));
  return (json) => spelt.some((copy) => json.includes(copy));
}

export function hideCopies(changes: Pick<Change, "kind" | "fields">[], plan: PlanJson): void {
  const others = changes.filter(({ kind }) => kind === "other" || kind === "output");
  if (others.length === 0) return;
  const isSecret = holdsCopy(plan);
  for (const field of others.flatMap(({ fields }) => fields))
    for (const side of ["before", "after"] as const) if (isSecret(field[side] ?? "")) field[side] = SENSITIVE;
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
  const isSecret = (name: string, { sensitive, value = null }: Output): boolean =>
    sensitive ||
    isCopy(JSON.stringify(value)) ||
    (makesCopies && new Marked(null, plan.output_changes?.[name]?.after_unknown, false).unknown);
  return Object.fromEntries(
    Object.entries(outputs).map(([name, it]) => [name, isSecret(name, it) ? { sensitive: true } : it]),
  );
}
