// How far a mean moved, with an interval where one can be given.
import { meanChange, share } from "../../judging/statistics/intervals";
import type { Difference } from "./result";

interface Sample {
  count: number;
  mean: number;
  deviation: number | null;
}

export function meanDifference(
  before: Sample,
  after: Sample,
  scale: { min: number; max: number },
): Difference {
  const value = after.mean - before.mean;
  const [from, to] = [before, after].map(({ count, mean, deviation }) =>
    deviation === null ? null : { count, mean, variance: deviation ** 2 },
  );
  const estimate = from && to && meanChange(from, to);
  if (!estimate) return { label: null, value, low: null, high: null };
  const width = scale.max - scale.min;
  if (estimate.high - estimate.low > 1e-9 * width) return { label: null, ...estimate };
  // Equal scores do not prove a judge constant: a share of others may have gone unseen, anywhere on the scale.
  const margin = width * share({ hits: 0, count: Math.min(before.count, after.count) })!.high;
  return { label: null, value, low: value - margin, high: value + margin };
}
