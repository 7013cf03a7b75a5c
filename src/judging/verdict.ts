// What a judge may answer: one schema both constrains the model and checks its reply.
import * as z from "zod";
import type { OutputSpec } from "../model/scorer/requests";
import { labelsOf } from "../model/scorer/scale";

/** A numeric scale gives `value`. Labels give `label`, and so does a boolean, as "true" or "false". */
export type Score = { explanation: string } & (
  { value: number; label: null } | { value: null; label: string }
);

export type FailureKind =
  /** The prompt could not be rendered for this span, so no call was made. */
  | "render"
  | "unreachable"
  /** The reply was too slow or was lost, or the server failed. */
  | "no-reply"
  | "rate-limited"
  | "refused"
  | "broken-json"
  /** Out of range, an unknown label, or a missing field. */
  | "off-scale";

export interface Failure {
  kind: FailureKind;
  /** May quote the span or the server, so it is for a terminal and not for a shared report. */
  message: string;
}

export type Verdict = { ok: true; score: Score } | { ok: false; failure: Failure };

export function failed(kind: FailureKind, message: string): Verdict {
  return { ok: false, failure: { kind, message } };
}

/** Whether the model answered, however badly. Anything else says nothing about it. */
export function isAnswer(verdict: Verdict): boolean {
  return verdict.ok || verdict.failure.kind === "broken-json" || verdict.failure.kind === "off-scale";
}

export const resultOf = (score: Score): number | string => (score.value === null ? score.label : score.value);

/** Whether the results of two judges can be compared. The order of labels does not matter. */
export function sameScale(a: OutputSpec, b: OutputSpec): boolean {
  const scale = (spec: OutputSpec): unknown[] =>
    spec.type === "numeric" ? [spec.min, spec.max] : labelsOf(spec).toSorted();
  return a.type === b.type && JSON.stringify(scale(a)) === JSON.stringify(scale(b));
}

/** Two numbers agree when less than a tenth of the scale apart. So on 1 to 5 or 0 to 10, one off is too far. */
export function toleranceOf(spec: OutputSpec): number {
  return spec.type === "numeric" ? (0.1 - 1e-9) * (spec.max - spec.min) : 0;
}

type Answer = { reason: string } & ({ score: number } | { label: string | boolean });

/** The reason comes first, so that the model has written it before it decides. */
function answerSchema(spec: OutputSpec): z.ZodType<Answer> {
  const reason = z.string();
  if (spec.type === "numeric") return z.object({ reason, score: z.number().min(spec.min).max(spec.max) });
  return z.object({ reason, label: spec.type === "boolean" ? z.boolean() : z.enum(labelsOf(spec)) });
}

/** Making them costs more than the rest of a call. */
const schemas = new WeakMap<OutputSpec, { answer: z.ZodType<Answer>; format: object }>();

function schemasOf(spec: OutputSpec): { answer: z.ZodType<Answer>; format: object } {
  if (!schemas.has(spec)) {
    const answer = answerSchema(spec);
    const { $schema, ...schema } = z.toJSONSchema(answer);
    const format = { type: "json_schema", json_schema: { name: "verdict", strict: true, schema } };
    schemas.set(spec, { answer, format });
  }
  return schemas.get(spec)!;
}

export function responseFormat(spec: OutputSpec): object {
  return schemasOf(spec).format;
}

export function readVerdict(spec: OutputSpec, content: string): Verdict {
  let json: unknown;
  try {
    json = JSON.parse(content);
  } catch {
    return failed("broken-json", "The judge's answer is not JSON.");
  }
  const { data, error } = schemasOf(spec).answer.safeParse(json);
  if (error) {
    const faults = error.issues.map(({ path, message }) => [...path, message].join(": "));
    return failed("off-scale", `The judge's answer does not fit the output spec (${faults.join("; ")}).`);
  }
  const result =
    "score" in data ? { value: data.score, label: null } : { value: null, label: String(data.label) };
  return { ok: true, score: { ...result, explanation: data.reason } };
}
