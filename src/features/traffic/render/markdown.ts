// A traffic estimate for a pull request.
import type { Traffic } from "../result";
import { words } from "../../shared/markdown/escape";
import type { Section } from "../../shared/markdown/fit";
import { nameOf } from "../../plan/markdown/parts";
import { RANK, titled } from "../../shared/markdown/section";
import { plural } from "../../shared/words";
import { cellsOf, COLUMNS, costNotes, headlines, mayMove, titleText } from "./words";

export function trafficHeadline(traffic: Traffic): string[] {
  return traffic.liveEvals.length ? headlines(traffic) : [];
}

/** One row for each live eval whose figures move. */
export function trafficSections(traffic: Traffic): Section[] {
  if (!traffic.liveEvals.length) return [];
  const { liveEvals, total } = traffic;
  const several = new Set(liveEvals.map(({ stack }) => stack)).size > 1;
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const moving = liveEvals
    .filter((liveEval) => mayMove(liveEval, traffic))
    .map((liveEval) => {
      const where = several ? ` in stack ${words(liveEval.stack ?? "")}` : "";
      return row([nameOf({ kind: "live-eval", name: liveEval.name }) + where, ...cellsOf(liveEval, traffic)]);
    });
  const all = row([`Total of ${plural(liveEvals.length, "live eval")}`, ...cellsOf(total, traffic)]);
  const rows = [...moving, ...(liveEvals.length > 1 || moving.length === 0 ? [all] : [])];
  const section = titled("Traffic", {
    rank: RANK.changes,
    items: rows.map((full) => ({ noun: "traffic row", full })),
    separator: "\n",
  });
  const head = `${titleText(traffic)}:\n\n${row(["Live eval", ...COLUMNS])}\n|---|--:|--:|--:|--:|\n`;
  const foot = `\n\n<sub>${costNotes(traffic).map(words).join(" ")}</sub>`;
  return [{ ...section, frame: (body) => section.frame(head + body + foot) }];
}
