// Whether sampling alone can explain a number of scores.
import { rollup, sum } from "d3-array";

/** Below this chance, sampling is no explanation. A daily check of a hundred judges errs a few times a year at most. */
export const BAD_LUCK = 0.0001;

/**
 * Chernoff's upper bound on the chance of `scored` spans or fewer. Each draw takes or leaves its spans together:
 * one span under random sampling, and all spans of a value under a hash.
 */
export function chanceOfAtMost(scored: number, draws: number[], rate: number): number {
  const bySize = [
    ...rollup(
      draws,
      ({ length }) => length,
      (size) => size,
    ),
  ];
  let least = 0;
  // Every t gives a bound, so a coarse search is safe.
  for (let t = 1e-7; t < 40; t *= 1.2) {
    const moments = sum(bySize, ([size, count]) => count * Math.log(1 - rate + rate * Math.exp(-t * size)));
    least = Math.min(least, t * scored + (rate === 1 ? -t * sum(draws) : moments));
  }
  return Math.exp(least);
}
