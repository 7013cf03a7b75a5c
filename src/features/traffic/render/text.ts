// A traffic estimate for a terminal.
import type { Colors } from "picocolors/types";
import type { Traffic } from "../result";
import { printableLine } from "../../shared/printable";
import { indent } from "../../shared/words";
import { cellsOf, COLUMNS, costNotes, headlines, mayMove, titleText } from "./words";

/** The names come last, where their width in a terminal does not matter. */
export function trafficParagraphs(traffic: Traffic, colors: Colors): string[] {
  if (!traffic.liveEvals.length) return [];
  const { liveEvals, total } = traffic;
  const several = new Set(liveEvals.map(({ stack }) => stack)).size > 1;
  const rows = [
    { cells: COLUMNS, name: "Live eval", tint: colors.dim },
    ...liveEvals.map((liveEval) => ({
      cells: cellsOf(liveEval, traffic),
      name: printableLine(several ? `${liveEval.name} (${liveEval.stack})` : liveEval.name),
      tint: mayMove(liveEval, traffic) ? colors.yellow : String,
    })),
    ...(liveEvals.length > 1 ? [{ cells: cellsOf(total, traffic), name: "(total)", tint: String }] : []),
  ];
  const widths = COLUMNS.map((_, column) => Math.max(...rows.map(({ cells }) => cells[column]!.length)));
  const lines = rows.map(({ cells, name, tint }) =>
    tint(`  ${[...cells.map((cell, column) => cell.padStart(widths[column]!)), name].join("   ")}`),
  );
  const notes = costNotes(traffic).map((note) => colors.dim(printableLine(note)));
  return [
    [
      `${colors.bold("Traffic.")} ${titleText(traffic)}:`,
      ...lines,
      ...indent([...headlines(traffic), ...notes]),
    ].join("\n"),
  ];
}
