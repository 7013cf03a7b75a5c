// How often a judge test says "worse" of a simulated judge: `npx tsx bench/judge-power.ts`. docs/judge-tests.md has the result.
import { seededRandom } from "../src/judging/spans/reservoir";
import { pairedTest } from "../src/judging/statistics/paired";

/** A count of equally common labels, or a numeric scale. */
export type Scale = number | "numbers";

export const SCALES: Scale[] = [2, 3, 10, "numbers"];
export const SIZES = [30, 100, 200, 500];
const DROPS = [0, 0.05, 0.1, 0.2];
const RUNS = 4_000;
/** Of the deployed judge, on every case and apart from the proposed one. */
const WRONG = 0.05;

/** The proposed judge is wrong `drop` more often. A wrong number is off by 1, and one time in four by 2. */
export function shareCalledWorse(scale: Scale, cases: number, drop: number, runs: number): number {
  const random = seededRandom(cases);
  const error = (wrong: number): number =>
    random() >= wrong ? 0 : scale === "numbers" && random() < 0.25 ? 2 : 1;
  let worse = 0;
  for (let run = 0; run < runs; run++) {
    const all = Array.from({ length: cases }, (_, index) => ({
      gain: error(WRONG) - error(WRONG + drop),
      label: scale === "numbers" ? undefined : String(index % scale),
    }));
    if (pairedTest(all).verdict === "worse") worse++;
  }
  return worse / runs;
}

if (require.main === module) {
  console.log(
    `| Cases | ${DROPS.map((drop) => (drop ? `${drop * 100} points worse` : "Equally good")).join(" | ")} |`,
  );
  console.log(`|---${"|---".repeat(DROPS.length)}|`);
  for (const cases of SIZES) {
    const cells = DROPS.map((drop) =>
      SCALES.map((scale) => (100 * shareCalledWorse(scale, cases, drop, RUNS)).toFixed(drop ? 0 : 1)).join(
        " / ",
      ),
    );
    console.log(`| ${cases} | ${cells.join(" | ")} |`);
  }
}
