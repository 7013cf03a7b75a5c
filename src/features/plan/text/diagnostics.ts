// Errors and warnings for a terminal. What several resources or stacks report alike is said once.
import type { Colors } from "picocolors/types";
import { NOT_CHECKED } from "../../../model/problem";
import type { StackReport } from "../report";
import { isFailure, wordingOf, type Diagnostic, type SourceLine } from "../../../engine/diagnostic";
import { printable, printableLine } from "../../shared/printable";
import { indent } from "../../shared/words";

type Reported = Pick<StackReport, "name" | "diagnostics">;

export interface Group {
  diagnostic: Diagnostic;
  places: Set<string>;
}

const MOST_PLACES = 5;

function placeOf({ address, source }: Diagnostic, stack: string | null): string {
  const position = source && `${source.file}:${source.line}:${source.column}`;
  return [stack && `stack ${stack}`, address, position].filter(Boolean).join(", ");
}

function excerpt({ line, column, text, length }: SourceLine, colors: Colors): string[] {
  const lead = printable([...text].slice(0, column - 1).join("")).replace(/[^\t]/gu, " ");
  return [
    colors.dim(`${line} | `) + printable(text),
    colors.dim(`${" ".repeat(String(line).length)} | `) + lead + colors.red("^".repeat(length)),
  ];
}

/** Not where the detail has a caret inside the prompt or filter, nor where the fault is the whole block's. */
function lineHelps({ code, detail }: Diagnostic, { text, column }: SourceLine): boolean {
  if (code === null) return text !== "";
  const wholeBlock = /^\s*(resource|data|provider)\s/.test(text) && text[column - 1] === "{";
  return text !== "" && code !== NOT_CHECKED && !wholeBlock && !/^[\s|]*\^$/m.test(detail);
}

export function groupLabel(diagnostic: Diagnostic, colors: Colors): string {
  if (diagnostic.code === NOT_CHECKED) return colors.cyan("Not checked:");
  const code = diagnostic.code ? ` [${diagnostic.code}]` : "";
  return isFailure(diagnostic) ? colors.red(`Error${code}:`) : colors.yellow(`Warning${code}:`);
}

/** All that stands below the message. */
export function groupBody({ diagnostic, places }: Group, colors: Colors, mostPlaces = MOST_PLACES): string[] {
  const { detail, source } = diagnostic;
  const shown = [...places].filter(Boolean).slice(0, mostPlaces);
  const more = places.size - mostPlaces;
  return [
    ...shown.map((place) => colors.dim(`in ${printableLine(place)}`)),
    ...(more > 0 ? [colors.dim(`and in ${more} more`)] : []),
    ...(source && places.size === 1 && lineHelps(diagnostic, source) ? excerpt(source, colors) : []),
    ...(detail ? printable(detail).split("\n") : []),
  ];
}

export function groupDiagnostics(stacks: Reported[], wanted: (diagnostic: Diagnostic) => boolean): Group[] {
  const groups = new Map<string, Group>();
  for (const { name, diagnostics } of stacks) {
    for (const diagnostic of diagnostics.filter(wanted)) {
      const key = wordingOf(diagnostic);
      if (!groups.has(key)) groups.set(key, { diagnostic, places: new Set() });
      groups.get(key)!.places.add(placeOf(diagnostic, stacks.length > 1 ? name : null));
    }
  }
  return [...groups.values()];
}

/** One paragraph for each. */
export function diagnosticParagraphs(
  stacks: Reported[],
  wanted: (diagnostic: Diagnostic) => boolean,
  colors: Colors,
): string[] {
  return groupDiagnostics(stacks, wanted).map((group) => {
    const headline = `${groupLabel(group.diagnostic, colors)} ${printableLine(group.diagnostic.message)}`;
    return [colors.bold(headline), ...indent(groupBody(group, colors))].join("\n");
  });
}
