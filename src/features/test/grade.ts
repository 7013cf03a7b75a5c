// Holds one version's answers against the labels.
import { mean, sum } from "d3-array";
import { confusionOf, kappa, spearman } from "../../judging/statistics/agreement";
import { share } from "../../judging/statistics/intervals";
import { resultOf, toleranceOf, type Verdict } from "../../judging/verdict";
import type { OutputSpec } from "../../model/scorer/requests";
import { labelsOf } from "../../model/scorer/scale";
import type { Performance } from "./result";

/** One case. Its repeats are averaged, so they never raise its weight. */
export interface Grade {
  expected: string | number;
  /** The worst first. */
  verdicts: Verdict[];
  /** From 0 to 1. */
  right: number;
  /** The distance from the expected number. For labels, the part that is wrong. */
  error: number;
}

/** An answer without a score is as wrong as any score could be. */
function errorOf(verdict: Verdict, expected: string | number, spec: OutputSpec): number {
  if (spec.type !== "numeric") return verdict.ok && verdict.score.label === expected ? 0 : 1;
  const distance = (value: number): number => Math.abs(value - Number(expected));
  return verdict.ok ? distance(verdict.score.value!) : Math.max(distance(spec.min), distance(spec.max));
}

export function grade(verdicts: Verdict[], expected: string | number, spec: OutputSpec): Grade {
  const allowed = toleranceOf(spec);
  const errors = verdicts
    .map((verdict) => ({ verdict, error: errorOf(verdict, expected, spec) }))
    .sort((a, b) => b.error - a.error);
  return {
    expected,
    verdicts: errors.map(({ verdict }) => verdict),
    right: mean(errors, ({ verdict, error }) => Number(verdict.ok && error <= allowed))!,
    error: mean(errors, ({ error }) => error)!,
  };
}

function labelFigures(grades: Grade[], spec: OutputSpec): Pick<Performance, "kappa" | "labels"> {
  const table = confusionOf(
    grades.flatMap(({ expected, verdicts }) =>
      verdicts.map((it) => [String(expected), it.ok ? it.score.label : null, 1 / verdicts.length] as const),
    ),
  );
  const labels = labelsOf(spec).flatMap((label) => {
    const given = table.get(label);
    return given
      ? { label, cases: Math.round(sum(given.values())), right: given.get(label) ?? 0, given }
      : [];
  });
  return { kappa: kappa(table), labels };
}

function numberFigures(grades: Grade[]): Pick<Performance, "meanError" | "spearman"> {
  const pairs = grades.flatMap(({ expected, verdicts }) => {
    const score = mean(verdicts, (it) => (it.ok ? Number(resultOf(it.score)) : undefined));
    return score === undefined ? [] : [[Number(expected), score] as const];
  });
  return { meanError: mean(grades, ({ error }) => error) ?? null, spearman: spearman(pairs) };
}

export function performanceOf(grades: Grade[], spec: OutputSpec): Omit<Performance, "version" | "model"> {
  // Thirds that make a whole must not miss it.
  const right = Math.round(sum(grades, (it) => it.right) * 1e9) / 1e9;
  return {
    right,
    agreement: share({ hits: right, count: grades.length }),
    unreadable: sum(grades, ({ verdicts }) => verdicts.filter(({ ok }) => !ok).length),
    ...(spec.type === "numeric"
      ? { kappa: null, labels: [], ...numberFigures(grades) }
      : { ...labelFigures(grades, spec), meanError: null, spearman: null }),
  };
}
