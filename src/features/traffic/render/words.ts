// The wording of a traffic estimate that the terminal and Markdown share.
import { assumptionsText, dollars } from "../../../judging/prices";
import { quoted } from "../../../model/text";
import type { Coverage } from "../../../judging/spans/source";
import { mapFigures, perDay, type Delta, type Figures, type Traffic } from "../result";

export const COLUMNS = ["Spans", "Judge calls", "Prompt tokens", "Cost"];
const DAYS_A_MONTH = 30;

/** A small expected number keeps its digits, so that it never reads as 0. */
export function count(value: number): string {
  return value.toLocaleString(
    "en-US",
    value < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 },
  );
}

function roughCount(value: number): string {
  return value === 0
    ? "0"
    : `≈${value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 2 })}`;
}

function deltaText({ before, after }: Delta, format = count): string {
  const [from, to] = [before, after].map((value) => (value === null ? "unknown" : format(value)));
  return from === to ? from! : `${from} → ${to}`;
}

/** Per day where that is known. */
function shown(figures: Figures, { coverage }: Traffic): Figures {
  return perDay(figures, coverage) ?? figures;
}

/** In the order of `COLUMNS`. */
export function cellsOf(figures: Figures, traffic: Traffic): string[] {
  const { spans, judgeCalls, promptTokens, cost } = shown(figures, traffic);
  return [
    deltaText(spans),
    deltaText(judgeCalls),
    deltaText(promptTokens, roughCount),
    deltaText(cost, dollars),
  ];
}

/** Whether a row shows a change, or cannot rule one out. */
export function mayMove(figures: Figures, traffic: Traffic): boolean {
  const [before, after] = (["before", "after"] as const).map((side) =>
    cellsOf(
      mapFigures((name) => figures[name][side]),
      traffic,
    ).join(),
  );
  const { spans, judgeCalls, cost } = figures;
  return (
    before !== after ||
    [spans, judgeCalls, cost].some(({ before, after }) => before === null || after === null)
  );
}

function durationText(seconds: number): string {
  const [unit, size] =
    seconds >= 2 * 86_400 ? ["day", 86_400] : seconds >= 3570 ? ["hour", 3600] : ["minute", 60];
  return (seconds / size).toLocaleString("en-US", {
    style: "unit",
    unit,
    unitDisplay: "long",
    maximumFractionDigits: 1,
  });
}

/** Such as `400 spans over 24 hours`. */
export function basisText({ read, total, seconds }: Coverage, since: string | null): string {
  const spans = `${read < total ? `a sample of ${count(read)} of the ` : ""}${count(total)} span${total === 1 ? "" : "s"}`;
  if (since !== null) return read === 0 ? `no spans of the last ${since}` : `${spans} of the last ${since}`;
  return seconds === null ? `${spans} over an unknown time` : `${spans} over ${durationText(seconds)}`;
}

export function titleText({ coverage, since }: Traffic): string {
  return `Estimated${coverage.seconds === null ? "" : " per day"} from ${basisText(coverage, since)}`;
}

function ratioText({ before, after }: Delta, many: string, fewer: string): string {
  if (before === null || after === null) return "";
  // Sums in another order differ in their last digits.
  if (Math.abs(after - before) <= 1e-9 * before) return " (unchanged)";
  if (before === 0 || after === 0) return "";
  if (after >= 1.5 * before) return ` (${count(after / before)} times as ${many})`;
  return ` (${count(Math.abs(after / before - 1) * 100)}% ${after > before ? "more" : fewer})`;
}

/** Such as `Estimated judge calls a day: 8 → 18 (2.3 times as many).`, and the like for the cost. */
export function headlines(traffic: Traffic): string[] {
  const { judgeCalls, cost } = shown(traffic.total, traffic);
  const { seconds, read } = traffic.coverage;
  const per = seconds !== null || read === 0 ? "a day" : "on these spans";
  const known = cost.before !== null || cost.after !== null;
  const month =
    seconds !== null && known ? `, ${deltaText(cost, (daily) => dollars(daily * DAYS_A_MONTH))} a month` : "";
  const money = known
    ? `${deltaText(cost, dollars)} ${per}${month}${ratioText(cost, "much", "less")}`
    : "unknown";
  return [
    `Estimated judge calls ${per}: ${deltaText(judgeCalls)}${ratioText(judgeCalls, "many", "fewer")}.`,
    `Estimated cost: ${money}.`,
  ];
}

/** Empty if every model has a price. It holds text of the user's. */
export function unpricedText({ unpriced }: Traffic): string {
  if (unpriced.length === 0) return "";
  return `No price is known for ${unpriced.map(quoted).join(", ")}. Give prices with --prices FILE.`;
}

/** What the cost rests on. It holds text of the user's. */
export function costNotes(traffic: Traffic): string[] {
  return [assumptionsText({ source: traffic.priceSource }), unpricedText(traffic)].filter(Boolean);
}
