// The wording of scores and of how they moved.
import type { OutputSpec } from "../../../model/scorer/requests";
import { scaleText } from "../../../model/scorer/scale";
import { meanText } from "../../shared/words";
import { periodsOf, type Difference, type JudgeStatus, type Scores } from "../result";
import { moment, number, percent, UNKNOWN } from "./words";

/** The mean or the labels' shares. Empty without scores. Earlier scores get no `scale`, as the API keeps none. */
export function resultText(scores: Scores | null, scale?: OutputSpec): string {
  if (!scores?.count) return "";
  if (scores.labels.length > 0)
    return scores.labels.map(({ label, count }) => `${label} ${percent(count / scores.count)}`).join(", ");
  const mean = `mean ${scores.mean === null ? UNKNOWN : meanText(scores.mean)}`;
  if (scale && scores.same_scale) return `${mean} (${scaleText(scale)})`;
  if (!scores.values?.length) return mean;
  const ends = new Set([scores.values[0]!, scores.values.at(-1)!].map(({ value }) => number(value)));
  return `${mean} (seen: ${[...ends].join(" to ")})`;
}

const signed = (value: number, digits: Intl.NumberFormatOptions): string =>
  value.toLocaleString("en-US", { signDisplay: "exceptZero", ...digits });

/** Such as `mean -0.4 (95% interval -0.52 to -0.28)`. */
export function differenceText({ label, value, low, high }: Difference): string {
  const amount = (figure: number): string =>
    label === null
      ? signed(Number(figure.toFixed(6)), { maximumSignificantDigits: 3 })
      : signed(100 * figure, { maximumFractionDigits: 1 });
  const interval =
    low === null || high === null ? "no interval" : `95% interval ${amount(low)} to ${amount(high)}`;
  return `${label ?? "mean"} ${amount(value)}${label === null ? "" : " points"} (${interval})`;
}

export const largest = <T extends Difference>(differences: T[]): T[] =>
  differences.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value)).slice(0, 1);

export const isClear = ({ low, high }: Difference): boolean =>
  low !== null && high !== null && low * high > 0;

export interface HistoryRow {
  at: string;
  /** Whether an interval leaves out zero. */
  clear: boolean;
  moved: string;
  /** Of the scores before the change. */
  count: string;
  result: string;
}

/** One row for each change, newest first. */
export function historyOf(judge: JudgeStatus): HistoryRow[] {
  const periods = periodsOf(judge);
  return judge.changes.map(({ at, differences, scale_assumed, several_versions }, place) => {
    const [after, before] = [periods[place]!, periods[place + 1]!];
    const clear = differences.filter(isClear);
    const [shown] = largest(differences);
    const without = after.count === 0 ? "no scores since" : "not compared, as the scale seems to differ";
    const unclear = shown && `${shown.low === null ? "" : "no clear move, "}${differenceText(shown)}`;
    const others = before.other_scale ? `, and ${number(before.other_scale)} on another kind of scale` : "";
    const proviso = shown && scale_assumed ? ", if the scale is the same" : "";
    return {
      at: place === 0 ? moment(at) : `after ${moment(at)}`,
      clear: clear.length > 0,
      moved: (clear.map(differenceText).join(", ") || unclear || without) + proviso,
      count: number(before.count),
      result: resultText(before) + others + (several_versions ? ", perhaps from several versions" : ""),
    };
  });
}
