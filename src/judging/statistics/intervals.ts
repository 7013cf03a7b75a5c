// 95% intervals. They are for display, and decide nothing.

export interface Interval {
  low: number;
  high: number;
}

export interface Estimate extends Interval {
  value: number;
}

export interface Share {
  hits: number;
  count: number;
}

export interface Moments {
  count: number;
  mean: number;
  /** Of the sample: divided by `count - 1`. */
  variance: number;
}

const Z = 1.959963984540054;

/** Wilson's interval. Null for a share of nothing. */
export function share({ hits, count }: Share): Estimate | null {
  if (count === 0) return null;
  const centre = (hits + Z ** 2 / 2) / (count + Z ** 2);
  const margin = (Z * Math.sqrt((hits * (count - hits)) / count + Z ** 2 / 4)) / (count + Z ** 2);
  return {
    value: hits / count,
    low: hits === 0 ? 0 : centre - margin,
    high: hits === count ? 1 : centre + margin,
  };
}

/** The change of a share on the same `count` cases, by Bonett and Price: it has a width even when nothing flips. */
export function pairedShareChange(lost: number, gained: number, count: number): Estimate | null {
  if (count === 0) return null;
  const centre = (gained - lost) / (count + 2);
  const margin = Z * Math.sqrt(((gained + lost + 2) / (count + 2) - centre ** 2) / (count + 2));
  return {
    value: (gained - lost) / count,
    low: Math.max(-1, centre - margin),
    high: Math.min(1, centre + margin),
  };
}

/** The change of a share between independent groups, by Newcombe's hybrid of two Wilson intervals. */
export function shareChange(before: Share, after: Share): Estimate | null {
  const [from, to] = [share(before), share(after)];
  if (!from || !to) return null;
  const value = to.value - from.value;
  return {
    value,
    low: value - Math.hypot(to.value - to.low, from.high - from.value),
    high: value + Math.hypot(to.high - to.value, from.value - from.low),
  };
}

/** Student's t at 97.5%. From three degrees of freedom on, the Cornish-Fisher series is within 0.2%. */
function studentT(freedom: number): number {
  if (freedom < 3) return freedom < 2 ? 12.706 : 4.303;
  const terms = [
    (Z ** 3 + Z) / 4,
    (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
    (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
    (79 * Z ** 9 + 776 * Z ** 7 + 1482 * Z ** 5 - 1920 * Z ** 3 - 945 * Z) / 92160,
  ];
  return terms.reduce((sum, term, index) => sum + term / freedom ** (index + 1), Z);
}

/** The change of a mean between independent groups, by Welch. Null unless each has two values or more. */
export function meanChange(before: Moments, after: Moments): Estimate | null {
  if (before.count < 2 || after.count < 2) return null;
  const [a, b] = [before.variance / before.count, after.variance / after.count];
  const freedom = (a + b) ** 2 / (a ** 2 / (before.count - 1) + b ** 2 / (after.count - 1));
  const margin = a + b === 0 ? 0 : studentT(freedom) * Math.sqrt(a + b);
  const value = after.mean - before.mean;
  return { value, low: value - margin, high: value + margin };
}
