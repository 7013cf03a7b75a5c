import fc from "fast-check";
import { confusionOf, kappa, spearman } from "../../src/judging/statistics/agreement";
import { meanChange, pairedShareChange, share, shareChange } from "../../src/judging/statistics/intervals";
import { fewestBroken, holm, mcnemar, pairedTest, signFlip } from "../../src/judging/statistics/paired";

const near = (figures, digits = 4) =>
  Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, expect.closeTo(value, digits)]));
const tableOf = (rows) => confusionOf(rows.flatMap((row, i) => row.map((count, j) => [i, j, count])));
const times = (count, value) => Array(count).fill(value);

describe("published figures", () => {
  test("kappa is that of SAS, as statsmodels' tests quote it", () => {
    // prettier-ignore
    expect(kappa(tableOf([[0, 4, 1], [0, 8, 0], [0, 1, 5]]))).toBeCloseTo(0.4842, 4);
  });

  test("McNemar and Bonett-Price give those for Cavo et al. 2012", () => {
    expect(2 * mcnemar(16, 6).worse).toBeCloseTo(0.052479, 6);
    expect(pairedShareChange(16, 6, 161)).toEqual(near({ value: -0.0621, low: -0.1195, high: -0.0032 }));
  });
});

test("a share's interval stays within 0 and 1, and a change's is built from two of them", () => {
  expect(share({ hits: 10, count: 10 })).toEqual(near({ value: 1, low: 0.7225, high: 1 }));
  expect(share({ hits: 0, count: 0 })).toBeNull();
  expect(shareChange({ hits: 48, count: 80 }, { hits: 56, count: 70 })).toEqual(
    near({ value: 0.2, low: 0.0524, high: 0.3339 }),
  );
});

test("the change of a mean takes Student's t for small groups", () => {
  const group = (mean) => ({ count: 6, mean, variance: 3 });
  expect(meanChange(group(4), group(3))).toEqual(near({ value: -1, low: -3.228, high: 1.228 }, 3));
  expect(meanChange({ count: 1, mean: 4, variance: 0 }, group(3))).toBeNull();
});

test("kappa and Spearman are undefined where a rater never varies, and Spearman shares ranks among ties", () => {
  const zip = (first, second) => first.map((score, index) => [score, second[index]]);
  expect(kappa(tableOf([[7]]))).toBeNull();
  expect(kappa(tableOf([]))).toBeNull();
  expect(spearman(zip([1, 2], [3, 3]))).toBeNull();
  expect(spearman(zip([1, 2, 3, 4, 5], [5, 6, 7, 8, 7]))).toBeCloseTo(8 / Math.sqrt(95), 10);
});

test("the tail of many cases does not become zero", () => {
  expect(mcnemar(1000, 1000).worse).toBeCloseTo(0.5089, 4);
});

test("Holm's correction keeps the order of the values", () => {
  expect(holm([0.04, 0.01, 0.03])).toEqual([0.06, 0.03, 0.06]);
});

test("a rare label that is lost is worse, whatever is gained elsewhere", () => {
  const lost = times(10, { label: "rare", gain: -1 });
  expect(pairedTest([...lost, ...times(8, { label: "common", gain: 1 })])).toMatchObject({
    verdict: "worse",
    overall: { worse: expect.closeTo(0.41, 2) },
    worseLabels: ["rare"],
  });
  expect(pairedTest([...lost, ...times(80, { label: "common", gain: 1 })]).verdict).toBe("worse");
});

test("drawn signs give nearly the exact p-value", () => {
  const { worse } = signFlip([...times(15, -1), -0.9999, ...times(6, 1)]);
  expect(worse).toBeCloseTo(mcnemar(16, 6).worse, 2);
  expect(signFlip([-3, -2, 1])).toEqual({ worse: 2 / 8, better: 7 / 8 });
});

test("the sign-flip test ignores order, scale and unchanged cases", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -4, max: 4 }), { maxLength: 30, size: "max" }), (gains) => {
      expect(signFlip([0, ...gains.toReversed().map((gain) => gain / 10)])).toEqual(signFlip(gains));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("the fewest broken cases are the first that the test calls worse", () => {
  for (const fixed of [0, 1, 7, 40]) {
    const verdict = (broken) =>
      pairedTest([...times(broken, { gain: -1 }), ...times(fixed, { gain: 1 })]).verdict;
    expect(verdict(fewestBroken(fixed, 1))).toBe("worse");
    expect(verdict(fewestBroken(fixed, 1) - 1)).toBe("no-clear-change");
  }
});
