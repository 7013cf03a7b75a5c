// The wording of `--compare` that the terminal and the page share.
import { sum } from "d3-array";
import { SIGNIFICANCE } from "../../../judging/statistics/paired";
import { meanText } from "../../shared/words";
import type { Comparison, JudgeComparison } from "../result";
import { differenceText, largest } from "./figures";
import { number, percent, UNKNOWN } from "./words";

const LISTED_SPLITS = 5;

export const comparisonTitle = ({ a, b }: Comparison): string => `Compared: ${a} → ${b}`;
export const pairTitle = ({ a, b }: JudgeComparison): string => (a === b ? a : `${a} → ${b}`);

export function unpairedText({ unpaired }: Comparison): string[] {
  return unpaired.length > 0 ? [`No counterpart: ${unpaired.join(", ")}`] : [];
}

function spansText({ spans, truncated }: JudgeComparison): string {
  if (spans === null) return UNKNOWN;
  if (spans === 0) return "none that both have scored since their last changes";
  return `${number(spans)} that both scored${truncated ? ", among the newest" : ""}`;
}

function agreementText({ spans, same_scale, agreement, kappa, spearman }: JudgeComparison): string {
  const parts = [
    spans && !same_scale && "not counted, as the scales differ",
    agreement &&
      `${percent(agreement.value)} (95% interval ${percent(agreement.low)} to ${percent(agreement.high)})`,
    kappa !== null && `kappa ${kappa.toFixed(2)}`,
    spearman !== null && `rank correlation ${spearman.toFixed(2)}`,
  ];
  return parts.filter(Boolean).join(", ");
}

function movedText({ differences }: JudgeComparison): string {
  const clear = differences.filter(({ p_value }) => p_value <= SIGNIFICANCE);
  const shown = (clear.length > 0 ? clear : largest(differences)).map(
    (one) =>
      `${differenceText(one)}, p ${one.p_value < 0.001 ? "< 0.001" : `= ${one.p_value.toPrecision(2)}`}`,
  );
  return `${clear.length === 0 && shown.length > 0 ? "no clear move, " : ""}${shown.join("; ")}`;
}

function splitsText({ splits }: JudgeComparison): string {
  if (splits.length === 0) return "";
  const listed = splits.slice(0, LISTED_SPLITS).map(({ a, b, count }) => `${a} → ${b} (${number(count)})`);
  return `${number(sum(splits, ({ count }) => count))}: ${listed.join(", ")}${splits.length > LISTED_SPLITS ? ", …" : ""}`;
}

/** Those that have a value. */
export function comparisonFacts(pair: JudgeComparison): [name: string, value: string][] {
  const facts: [string, string][] = [
    ["spans", spansText(pair)],
    ["agree", agreementText(pair)],
    ["means", pair.means ? `${meanText(pair.means.a)} → ${meanText(pair.means.b)}` : ""],
    ["moved", movedText(pair)],
    ["differ", splitsText(pair)],
  ];
  return facts.filter(([, value]) => value);
}
