// Shows a place inside a template or a filter.
import { quote, say, type Words } from "../words";

export interface Place {
  line: number;
  column: number;
}

const REACH = 50;

/** Indented, so that the engine does not wrap it. `what` names the text, as in "the prompt". */
export function excerpt(source: string, { line, column }: Place, what: Words): Words {
  const text = source.split("\n")[line - 1] ?? "";
  const start = Math.max(0, column - 1 - REACH);
  const end = column - 1 + REACH;
  const before = (start > 0 ? "…" : "") + text.slice(start, column - 1);
  const after = text.slice(column - 1, end) + (end < text.length ? "…" : "");
  const gutter = " ".repeat(String(line).length);
  const lines = [
    `  ${line} | ${(before + after).toWellFormed().replace(/\p{Cc}/gu, " ")}\n`,
    `  ${gutter} | ${" ".repeat([...before].length)}^\n`,
  ];
  return say`In ${what}, at line ${line}, column ${column}${quote(`:\n${lines.join("")}`, ".\n")}`;
}
