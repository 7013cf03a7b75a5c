import { SCALES, shareCalledWorse, SIZES } from "../../bench/judge-power";

test.each(SCALES)(
  "on a scale of %s, an equally good noisy judge is seldom called worse, and a worse one mostly",
  (scale) => {
    for (const cases of SIZES) expect(shareCalledWorse(scale, cases, 0, 300)).toBeLessThanOrEqual(0.05);
    expect(shareCalledWorse(scale, 200, 0.2, 50)).toBeGreaterThan(0.9);
  },
);
