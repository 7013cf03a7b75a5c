// The engine marks a sensitive value only where the code puts it. This marks what our provider makes from one.
import { joinMarks, kindOf, Marked, storedResources, type PlanJson } from "../../../engine/plan-json";
import type { Path } from "../../../model/problem";

/** All that a plan says of one resource. */
export interface Traces {
  kind: ReturnType<typeof kindOf>;
  isData: boolean;
  /** Before and after its refresh, and as planned. */
  values: Marked[];
  /** Of all these together: a value that has only now become sensitive is in the state unmarked. */
  marks: unknown;
}

export function tracesIn(plan: PlanJson): Map<string, Traces> {
  const all = new Map<string, Traces>();
  const add = (it: { address: string; type: string; mode: string }, value: unknown, marks: unknown): void => {
    const fresh = { kind: kindOf(it.type), isData: it.mode === "data", values: [], marks: false };
    const traces: Traces = all.get(it.address) ?? fresh;
    traces.values.push(new Marked(value, false, false));
    traces.marks = joinMarks(traces.marks, marks);
    all.set(it.address, traces);
  };
  for (const it of storedResources(plan)) add(it, it.values, it.sensitive_values);
  for (const it of [...(plan.resource_drift ?? []), ...(plan.resource_changes ?? [])]) {
    add(it, it.change.before, it.change.before_sensitive);
    add(it, it.change.after, it.change.after_sensitive);
  }
  return all;
}

export function isMarked({ marks }: Traces, ...path: Path): boolean {
  return new Marked(null, false, marks).at(...path).sensitive;
}

export function mark(traces: Traces, ...path: Path): void {
  traces.marks = joinMarks(
    traces.marks,
    path.reduceRight<unknown>((inner, step) => ({ [step]: inner }), true),
  );
}

/** Every text that the resource has had there. */
export function textsAt({ values }: Traces, ...path: Path): string[] {
  return values.map((it) => it.at(...path).value).filter((it) => typeof it === "string");
}

/** A slug tells scorers apart. One that is yet to be created has only its name. */
function identityOf(ref: Marked): unknown {
  return ref.at("slug").value ?? `new ${String(ref.at("name").value)}`;
}

/** Gives a test for a live eval: the places in `definitions` at which it attaches one of `scorers` or `refs`. */
export function attaching(scorers: Traces[], refs: Marked[] = []): (liveEval: Traces) => number[] {
  const all = [...refs, ...scorers.flatMap(({ values }) => values.map((it) => it.at("ref")))];
  const identities = new Set(all.map(identityOf));
  identities.delete(identityOf(new Marked(null, false, false)));
  return ({ values }) =>
    values.flatMap((it) =>
      it
        .at("definitions")
        .members.flatMap((entry, at) => (identities.has(identityOf(entry.at("scorer"))) ? at : [])),
    );
}

/** A data source reads what a resource, or another data source, holds as sensitive. */
function markReaders(scorers: Traces[]): void {
  const bySlug = new Map<string, unknown>();
  for (const it of scorers)
    for (const slug of textsAt(it, "slug")) bySlug.set(slug, joinMarks(bySlug.get(slug), it.marks));
  for (const it of scorers.filter(({ isData }) => isData))
    for (const slug of textsAt(it, "slug")) it.marks = joinMarks(it.marks, bySlug.get(slug));
}

/** A scorer's name is in its slug, and both are in each live eval that attaches it. */
function markNames(scorers: Traces[], liveEvals: Traces[]): void {
  const secret = scorers.filter((it) => isMarked(it, "name") || isMarked(it, "slug"));
  for (const it of secret) for (const attribute of ["name", "slug", "id"]) mark(it, attribute);
  const placesIn = attaching(secret);
  // The code may have marked a whole ref, too. The mark stays at its place when an edit in Studio moves the ref.
  for (const it of liveEvals) {
    const marked = it.values
      .flatMap((side) => [...side.at("definitions").members.entries()])
      .filter(([at]) => isMarked(it, "definitions", at, "scorer", "name"));
    const refs = marked.map(([, entry]) => entry.at("scorer"));
    const places = [...placesIn(it), ...attaching([], refs)(it), ...marked.map(([at]) => at)];
    for (const at of new Set(places)) {
      mark(it, "definitions", at, "scorer", "name");
      mark(it, "pins", at, "evaluation_name");
      mark(it, "switched_off");
    }
    if (isMarked(it, "name")) mark(it, "slug");
  }
}

/** Changes `plan`, and gives it back. */
export function withDerivedMarks(plan: PlanJson): PlanJson {
  const traces = tracesIn(plan);
  const ofKind = (kind: Traces["kind"]): Traces[] => [...traces.values()].filter((it) => it.kind === kind);
  // The engine's own resource gives back its input without the marks.
  for (const { type, address } of plan.resource_changes ?? [])
    if (type === "terraform_data" && isMarked(traces.get(address)!, "input"))
      mark(traces.get(address)!, "output");
  markReaders(ofKind("scorer"));
  markNames(ofKind("scorer"), ofKind("live-eval"));
  const all = (address: string, own: unknown): unknown => joinMarks(own, traces.get(address)!.marks);
  for (const it of storedResources(plan)) it.sensitive_values = all(it.address, it.sensitive_values);
  for (const { address, change } of [...(plan.resource_drift ?? []), ...(plan.resource_changes ?? [])]) {
    change.before_sensitive = all(address, change.before_sensitive);
    change.after_sensitive = all(address, change.after_sensitive);
  }
  return plan;
}
