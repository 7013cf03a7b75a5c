// Reads the deployed judge's answers on the scale of the proposed one, in which the cases are labelled. Names cannot
// tell a renamed label from a new one, nor a stretched range from an extended one, so those answers decide.
import { extent, greatest, group, least, mean, rollup } from "d3-array";
import { resultOf, sameScale, type Verdict } from "../../judging/verdict";
import type { OutputSpec } from "../../model/scorer/requests";
import { isKnownScale, labelsOf } from "../../model/scorer/scale";
import { quoted } from "../../model/text";
import { labelOf, numberOf } from "./cases/expected";

type Result = string | number;

/** One valid answer. */
export interface Said {
  expected: Result;
  result: Result;
}

export type Answers = Record<"deployed" | "proposed", Said[]>;

export interface Reading {
  read(result: Result): Result;
  /** Whether a case is compared. */
  covers(expected: Result): boolean;
  /** The answers that the old scale cannot tell from the expected one. Both judges get credit for them. */
  alike?(expected: Result): Result[] | undefined;
  /** What was assumed, such as `"rude" as "impolite"`. */
  assumed: string[];
}

/** As a part of the range. Guessing is off by a third, so a judge that is further off measures something else. */
const MOST_ERROR = 0.25;
/** Of a new label's cases. A judge that takes more from their old label to a third one has lost what the old one saw. */
const MOST_STRAYS = 0.2;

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

function numberReading(from: OutputSpec, to: OutputSpec, answers: Answers): Reading | null {
  const [[low, high], [min, max]] = [rangeOf(from)!, rangeOf(to)!];
  const valueOf = (result: Result): number => numberOf(String(result))!;
  const whole = answers.proposed.every(({ expected, result }) => [expected, result].every(Number.isInteger));
  const placed = (value: number): Result =>
    least(labelsOf(to), (label) => Math.abs(valueOf(label) - value)) ??
    Math.min(max, Math.max(min, whole ? Math.round(value) : value));
  const errorOf = (said: Said[], read = (it: Result): Result => it): number =>
    mean(said, ({ expected, result }) => Math.abs(valueOf(read(result)) - valueOf(expected)))!;
  const kept = (it: Result): Result => placed(valueOf(it));
  const fits = (it: Result): boolean => valueOf(it) >= low && valueOf(it) <= high;
  const beyond = (said: Said[]): Said[] => said.filter(({ expected }) => !fits(expected));
  // A gain beyond the old range is no feat, and would hide a loss within it. A loss there is one all the same.
  const losesBeyond = errorOf(beyond(answers.proposed)) > errorOf(beyond(answers.deployed), kept);
  const stretched = (start: number): Reading => ({
    read: (it) => placed(start + ((valueOf(it) - low) * (max - start)) / (high - low)),
    covers: () => true,
    assumed: [`${low} to ${high} as ${Number(start.toPrecision(12))} to ${max}`],
  });
  const readings: Reading[] = [
    { read: kept, covers: (it) => losesBeyond || fits(it), assumed: ["each number as it is"] },
    stretched(min),
    // Multiplied, as when 1 to 5 becomes 2 to 10.
    ...(high > 0 && max > 0 ? [stretched((low * max) / high)] : []),
  ];
  const misfit = ({ read }: Reading): number => errorOf(answers.deployed, read);
  return (
    least(
      readings.filter((it) => misfit(it) <= MOST_ERROR * (max - min)),
      misfit,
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

/** By old label, the labels that it was split into: those on whose cases the deployed judge mostly gives it. */
function splitsOf(kept: Map<Result, Result>, answers: Answers): Map<Result, Result[]> {
  const resultsOf = (said: Said[]): Map<Result, Result[]> =>
    rollup(
      said,
      (some) => some.map(({ result }) => result),
      ({ expected }) => expected,
    );
  const [deployed, proposed] = [resultsOf(answers.deployed), resultsOf(answers.proposed)];
  const added = [...deployed.keys()].filter((label) => ![...kept.values()].includes(label));
  const splits = new Map<Result, Result[]>();
  for (const [old, labels] of group(added, (label) => mostOf(deployed.get(label)!))) {
    if (old === undefined) continue;
    const same = kept.get(old);
    const strays = (results: Result[] = [], own: Result[]): number =>
      mean(results, (it) => Number(!own.includes(it))) ?? 0;
    // Beside a label that stays, a new one may be no part of it. That matters only if its cases go elsewhere.
    const isLost = (label: Result): boolean =>
      strays(proposed.get(label), [same!, ...labels]) - strays(deployed.get(label), [old]) > MOST_STRAYS;
    const parts = same === undefined ? labels : labels.some(isLost) ? [same, ...labels] : [];
    if (parts.length > 1) splits.set(old, parts);
  }
  return splits;
}

/** A label that is gone was split, or else renamed or merged into the one that most of its cases now expect. */
function labelReading(from: OutputSpec, to: OutputSpec, answers: Answers): Reading | null {
  const { kept, suffice } = keptLabels(from, to);
  const splits = suffice ? splitsOf(kept, answers) : new Map<Result, Result[]>();
  const moved = new Map(splits);
  for (const [label, some] of group(answers.deployed, ({ result }) => result)) {
    const heir = kept.has(label) || moved.has(label) ? undefined : mostOf(some.map((it) => it.expected));
    if (heir !== undefined) moved.set(label, [heir]);
  }
  const read = (label: Result): Result => kept.get(label) ?? moved.get(label)?.[0] ?? label;
  const expected = [...group(answers.deployed, (it) => it.expected)];
  const found = expected.filter(([label, some]) => mostOf(some.map(({ result }) => read(result))) === label);
  if (!suffice && found.length < Math.max(2, expected.length)) return null;
  const covered = new Set([...kept.values(), ...found.map(([label]) => label)]);
  // A label that stays must still be given on its own cases.
  const alike = (label: Result): Result[] | undefined =>
    [...kept.values()].includes(label) ? undefined : [...splits.values()].find((it) => it.includes(label));
  const text = (label: Result): string => quoted(String(label));
  const assumed = [...moved].map(([old, labels]) => `${text(old)} as ${labels.map(text).join(" or ")}`);
  return { read, alike, covers: (label) => covered.has(label) || alike(label) !== undefined, assumed };
}

/** For scales that `mayCompare`. Null if they turn out to differ. */
export function readingOf(from: OutputSpec, to: OutputSpec, answers: Answers): Reading | null {
  if (sameScale(from, to)) return { read: (it) => it, covers: () => true, assumed: [] };
  return (rangeOf(from) && rangeOf(to) ? numberReading : labelReading)(from, to, answers);
}

/** One side's answer as it counts in the comparison. */
export function translated(
  verdict: Verdict,
  side: keyof Answers,
  expected: Result,
  reading: Reading,
): Verdict {
  if (!verdict.ok) return verdict;
  const said = side === "deployed" ? reading.read(resultOf(verdict.score)) : resultOf(verdict.score);
  const result = reading.alike?.(expected)?.includes(said) ? expected : said;
  const score = typeof result === "number" ? { value: result, label: null } : { value: null, label: result };
  return { ok: true, score: { ...verdict.score, ...score } };
}
