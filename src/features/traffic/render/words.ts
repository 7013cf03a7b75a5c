// The wording of a traffic estimate that the terminal and Markdown share. It holds no text of the user's.
import type { Coverage } from "../../../judging/spans/source";
import { perDay, type Delta, type Figures, type Traffic } from "../result";

export const COLUMNS = ["Spans", "Judge calls", "Prompt tokens"];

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
  const { spans, judgeCalls, promptTokens } = shown(figures, traffic);
  return [deltaText(spans), deltaText(judgeCalls), deltaText(promptTokens, roughCount)];
}

/** Whether a row's cells show a change, or cannot rule one out. */
export function mayMove(cells: string[]): boolean {
  return cells.some((cell) => /→|unknown/.test(cell));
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

function ratioText({ before, after }: Delta): string {
  if (before === null || after === null) return "";
  if (before === after) return " (unchanged)";
  if (before === 0 || after === 0) return "";
  if (after >= 1.5 * before) return ` (${count(after / before)} times as many)`;
  return ` (${count(Math.abs(after / before - 1) * 100)}% ${after > before ? "more" : "fewer"})`;
}

/** Such as `Estimated judge calls a day: 8 → 18 (2.3 times as many).` */
export function headlineText(traffic: Traffic): string {
  const { judgeCalls } = shown(traffic.total, traffic);
  const { seconds, read } = traffic.coverage;
  const per = seconds !== null || read === 0 ? "a day" : "on these spans";
  return `Estimated judge calls ${per}: ${deltaText(judgeCalls)}${ratioText(judgeCalls)}.`;
}
