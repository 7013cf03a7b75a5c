// Whether a judge changed for the worse or the better on the same cases, or only by chance.
import { seededRandom } from "../spans/reservoir";

/** An equally good judge is called worse at most this often, and better at most this often. */
export const SIGNIFICANCE = 0.05;

const DRAWS = 9_999;
/** Up to here, trying every pattern of signs takes fewer steps than drawing them. */
const MOST_TO_ENUMERATE = 13;
/** What arithmetic on fractions leaves of a zero, as a part of the largest value. */
const ROUNDING = 1e-9;

/** One-sided: how often chance alone gives a loss, or a gain, as large as the one seen. */
export interface PValues {
  worse: number;
  better: number;
}

/** The chance of `heads` or more in `tosses`. Logarithms keep 2 ** -tosses from becoming zero. */
function binomialTail(heads: number, tosses: number): number {
  if (heads === 0) return 1;
  let [tail, logTerm] = [0, -tosses * Math.LN2];
  for (let k = tosses; k >= heads; k--) {
    tail += Math.exp(logTerm);
    logTerm += Math.log(k / (tosses - k + 1));
  }
  return Math.min(1, tail);
}

/** McNemar's exact test. */
export function mcnemar(broken: number, fixed: number): PValues {
  return { worse: binomialTail(broken, broken + fixed), better: binomialTail(fixed, broken + fixed) };
}

/**
 * The sign-flip test on each case's gain, which is below zero for a loss. Where all gains and losses have one size it
 * is McNemar's. The draws are seeded, and the order of the cases does not matter.
 */
export function signFlip(gains: readonly number[]): PValues {
  const slack = ROUNDING * gains.reduce((largest, gain) => Math.max(largest, Math.abs(gain)), 0);
  const moved = gains.filter((gain) => Math.abs(gain) > slack);
  const sizes = Float64Array.from(moved, Math.abs).sort();
  const losses = moved.filter((gain) => gain < 0);
  if (moved.length === 0 || sizes.at(-1)! - sizes[0]! <= slack)
    return mcnemar(losses.length, moved.length - losses.length);

  const seen = losses.reduce((sum, gain) => sum - gain, 0);
  const exact = sizes.length <= MOST_TO_ENUMERATE;
  const random = seededRandom();
  // Among drawn patterns the one that was seen counts too, or the test would fire too often.
  let [patterns, worse, better] = exact ? [0, 0, 0] : [1, 1, 1];
  for (let pattern = 0; pattern < (exact ? 2 ** sizes.length : DRAWS); pattern++) {
    let [lost, signs] = [0, pattern];
    for (let i = 0; i < sizes.length; i++, signs >>= 1) {
      if (!exact && i % 16 === 0) signs = Math.floor(random() * 2 ** 16);
      lost += sizes[i]! * (signs & 1);
    }
    patterns++;
    if (lost >= seen - slack) worse++;
    if (lost <= seen + slack) better++;
  }
  return { worse: worse / patterns, better: better / patterns };
}

/** Holm's correction: how small each p-value is, given that all were looked at. */
export function holm(values: readonly number[]): number[] {
  const adjusted = [...values];
  let floor = 0;
  for (const [rank, [index, value]] of [...values.entries()].sort(([, a], [, b]) => a - b).entries())
    adjusted[index] = floor = Math.max(floor, Math.min(1, value * (values.length - rank)));
  return adjusted;
}

export interface PairedCase {
  /** Below zero where the change made the case worse. */
  gain: number;
  /** The expected label, where labels are tested one by one as well. */
  label?: string;
}

export interface PairedTest {
  verdict: "worse" | "better" | "no-clear-change";
  /** Of all cases together, before any correction. */
  overall: PValues;
  /** The labels that are worse on their own, after the correction. */
  worseLabels: string[];
  /** How many tests were corrected together. */
  tests: number;
}

/** Tests all cases, and those of each label. A loss wins over a gain, so that a rare label is not traded away. */
export function pairedTest(cases: readonly PairedCase[]): PairedTest {
  const byLabel = new Map<string, number[]>();
  for (const { label, gain } of cases) {
    if (label !== undefined) (byLabel.get(label) ?? byLabel.set(label, []).get(label)!).push(gain);
  }
  // A label that could never be significant, or that is the whole set, would only blunt the other tests.
  const labels = [...byLabel].filter(
    ([, { length }]) => 2 ** -length <= SIGNIFICANCE && length < cases.length,
  );
  const overall = signFlip(cases.map(({ gain }) => gain));
  const all = [overall, ...labels.map(([, gains]) => signFlip(gains))];
  const found = (way: keyof PValues): boolean[] => holm(all.map((p) => p[way])).map((p) => p <= SIGNIFICANCE);
  const worse = found("worse");
  return {
    verdict: worse.includes(true) ? "worse" : found("better").includes(true) ? "better" : "no-clear-change",
    overall,
    worseLabels: labels.filter((_, index) => worse[index + 1]).map(([label]) => label),
    tests: all.length,
  };
}

/** The fewest broken cases that the overall test, as one of `tests`, calls worse beside `fixed` fixed ones. */
export function fewestBroken(fixed: number, tests: number): number {
  let broken = fixed + 1;
  while (binomialTail(broken, broken + fixed) * tests > SIGNIFICANCE) broken++;
  return broken;
}
