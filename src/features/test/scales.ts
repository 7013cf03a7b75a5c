// Reads the deployed judge's answers on the scale of the proposed one, in which the cases are labelled. Names cannot
// tell a renamed label from a new one, nor a stretched range from an extended one, so those answers decide.
import { extent, greatest, group, least, mean, rollup } from "d3-array";
import { resultOf, sameScale, type Verdict } from "../../judging/verdict";
import type { OutputSpec } from "../../model/scorer/requests";
import { isKnownScale, labelsOf } from "../../model/scorer/scale";
import { quoted } from "../../model/text";
import { labelOf, numberOf } from "./cases/expected";

type Result = string | number;

/** One valid answer of the deployed judge. */
export interface Said {
  expected: Result;
  result: Result;
}

export interface Reading {
  read(result: Result): Result;
  /** Whether the deployed judge could be right on a case. */
  covers(expected: Result): boolean;
  /** What was assumed, such as `"rude" as "impolite"`. */
  assumed: string[];
}

/** As a part of the range. Guessing is off by a third, so a judge that is further off measures something else. */
const MOST_ERROR = 0.25;

/** Labels that are all numbers have one too. */
function rangeOf(spec: OutputSpec): [number, number] | null {
  if (spec.type === "numeric") return [spec.min, spec.max];
  const numbers = labelsOf(spec).map(numberOf);
  return numbers.includes(undefined) ? null : (extent(numbers as number[]) as [number, number]);
}

/** The old labels that the new scale has too, in whatever spelling. */
function keptLabels(from: OutputSpec, to: OutputSpec): { kept: Map<Result, Result>; suffice: boolean } {
  const [old, next] = [labelsOf(from), labelsOf(to)];
  const pairs = old.map((label) => [label, labelOf(label, next)] as const);
  const kept = new Map<Result, Result>(
    pairs.filter((pair): pair is [string, string] => pair[1] !== undefined),
  );
  return { kept, suffice: kept.size > 0 && 2 * kept.size >= Math.min(old.length, next.length) };
}

/** Whether the deployed judge is worth asking. */
export function mayCompare(from: OutputSpec, to: OutputSpec): boolean {
  if (!isKnownScale(from)) return false;
  if (rangeOf(from) && rangeOf(to)) return true;
  return keptLabels(from, to).suffice || labelsOf(from).length === labelsOf(to).length;
}

function numberReading(from: OutputSpec, to: OutputSpec, said: Said[], whole: boolean): Reading | null {
  const [[low, high], [min, max]] = [rangeOf(from)!, rangeOf(to)!];
  const valueOf = (result: Result): number => numberOf(String(result))!;
  const placed = (value: number): Result =>
    least(labelsOf(to), (label) => Math.abs(valueOf(label) - value)) ?? (whole ? Math.round(value) : value);
  const readings: Reading[] = [
    {
      read: (it) => placed(Math.min(max, Math.max(min, valueOf(it)))),
      covers: (it) => valueOf(it) >= low && valueOf(it) <= high,
      assumed: [],
    },
    {
      read: (it) => placed(min + ((valueOf(it) - low) * (max - min)) / (high - low)),
      covers: () => true,
      assumed: [`${low} to ${high} as ${min} to ${max}`],
    },
  ];
  const errorOf = ({ read }: Reading): number =>
    mean(said, ({ expected, result }) => Math.abs(valueOf(read(result)) - valueOf(expected)))!;
  return (
    least(
      readings.filter((it) => errorOf(it) <= MOST_ERROR * (max - min)),
      errorOf,
    ) ?? null
  );
}

/** What more than half of them are. */
function mostOf(results: Result[]): Result | undefined {
  const counts = rollup(
    results,
    ({ length }) => length,
    (it) => it,
  );
  const [result, count] = greatest(counts, ([, count]) => count)!;
  return 2 * count > results.length ? result : undefined;
}

/** A label that is gone was renamed or merged into the one that most of its cases now expect. */
function labelReading(from: OutputSpec, to: OutputSpec, said: Said[]): Reading | null {
  const { kept, suffice } = keptLabels(from, to);
  const moved = new Map<Result, Result>();
  for (const [label, some] of group(said, ({ result }) => result)) {
    const heir = kept.has(label) ? undefined : mostOf(some.map(({ expected }) => expected));
    if (heir !== undefined) moved.set(label, heir);
  }
  const read = (label: Result): Result => kept.get(label) ?? moved.get(label) ?? label;
  const expected = [...group(said, (it) => it.expected)];
  const found = expected.filter(([label, some]) => mostOf(some.map(({ result }) => read(result))) === label);
  if (!suffice && found.length < Math.max(2, expected.length)) return null;
  const covered = new Set([...kept.values(), ...found.map(([label]) => label)]);
  const assumed = [...moved].map((pair) => pair.map((label) => quoted(String(label))).join(" as "));
  return { read, covers: (label) => covered.has(label), assumed };
}

/** For scales that `mayCompare`. Null if they turn out to differ. `whole` says that the new one is used without fractions. */
export function readingOf(from: OutputSpec, to: OutputSpec, said: Said[], whole: boolean): Reading | null {
  if (sameScale(from, to)) return { read: (it) => it, covers: () => true, assumed: [] };
  return rangeOf(from) && rangeOf(to) ? numberReading(from, to, said, whole) : labelReading(from, to, said);
}

export function translated(verdict: Verdict, { read }: Reading): Verdict {
  if (!verdict.ok) return verdict;
  const result = read(resultOf(verdict.score));
  const score = typeof result === "number" ? { value: result, label: null } : { value: null, label: result };
  return { ok: true, score: { ...verdict.score, ...score } };
}
