// What can happen to a stack: edits in the code, edits in Studio, and applies that meet faults.
import fc from "fast-check";
import type { Fault } from "../../../src/workspace";
import { THEIRS } from "./engine";

export const SCORERS = ["s1", "s2"];
export const LIVE_EVALS = ["l1", "l2"];

const scorer = fc.constantFrom(...SCORERS);
const anyScorer = fc.constantFrom(...SCORERS, THEIRS);
const liveEval = fc.constantFrom(...LIVE_EVALS);
const resource = fc.constantFrom(...SCORERS, ...LIVE_EVALS);
/** Few values, so that edits often return to an earlier one. */
const variant = fc.integer({ min: 1, max: 3 });
const edit = <const Kind, Fields>(kind: Kind, fields: { [K in keyof Fields]: fc.Arbitrary<Fields[K]> }) =>
  fc.record(fields).map((values) => ({ kind, ...(values as Fields) }));

const codeEdit = fc.oneof(
  edit("prompt", { scorer, variant }),
  edit("rename", { resource }),
  edit("toggle", { resource }),
  edit("attach", { liveEval, scorer: anyScorer }),
  edit("sample", { liveEval, variant }),
  edit("filter", { liveEval, variant }),
  edit("hold", { liveEval }),
  edit("enable", { liveEval, enabled: fc.constantFrom(null, true, false) }),
);

const studioEdit = fc.oneof(
  { weight: 3, arbitrary: edit("prompt", { scorer: anyScorer, variant }) },
  edit("describe", { resource }),
  edit("pause", { liveEval }),
  edit("recopy", { liveEval }),
  edit("delete", { liveEval }),
);

const failure = fc.constantFrom<Fault>(
  { drop: true },
  { drop: true, commit: true },
  { status: 408, commit: true },
  { status: 500 },
  { status: 502, commit: true },
  { status: 504, commitAfterMs: 2 },
  { notJson: true, commit: true },
  { status: 429 },
  { status: 401 },
  { status: 404, shape: "gateway" },
);

/** Strikes the nth request, or the nth of one method, so that writes are hit often. */
const trouble = fc.record({
  target: fc.oneof(
    fc.record({ skip: fc.nat(24) }),
    fc.record({ method: fc.constantFrom("POST", "PUT", "PATCH", "DELETE"), skip: fc.nat(1) }),
  ),
  effect: fc.oneof(
    { weight: 3, arbitrary: fc.record({ failure, times: fc.constantFrom(1, 1, 2, 6) }) },
    fc.record({ failure: fc.constant<Fault>({ status: 404 }), times: fc.constant(1) }),
    fc.record({ studioEdit }),
  ),
});

const step = fc.record({
  codeEdits: fc.array(codeEdit, { maxLength: 3 }),
  beforePlan: fc.option(studioEdit, { freq: 2 }),
  afterPlan: fc.array(studioEdit, { maxLength: 1 }),
  troubles: fc.array(trouble, { maxLength: 2 }),
  killed: fc.nat(9).map((n) => n === 9),
});

export const sequence = fc.record({
  reading: fc.constantFrom("likely", "contrary", "mixed"),
  lagging: fc.option(fc.constantFrom("all", "lists", "objects"), { freq: 2 }),
  steps: fc.array(step, { minLength: 2, maxLength: 6 }),
});

type ValueOf<T> = T extends fc.Arbitrary<infer Value> ? Value : never;
export type CodeEdit = ValueOf<typeof codeEdit>;
export type StudioEdit = ValueOf<typeof studioEdit>;
export type Step = ValueOf<typeof step>;
