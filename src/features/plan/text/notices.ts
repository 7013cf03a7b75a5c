// What `validate` could not check, in a few lines however large the code is.
import type { Colors } from "picocolors/types";
import type { Diagnostic } from "../../../engine/diagnostic";
import { printable, printableLine } from "../../shared/printable";
import { indent } from "../../shared/words";
import type { StackReport } from "../report";
import { groupDiagnostics } from "./diagnostics";

const MOST_LINES = 4;

/** One paragraph, or none. */
export function noticeSummary(
  heading: string,
  stacks: StackReport[],
  isNotice: (it: Diagnostic) => boolean,
  colors: Colors,
): string[] {
  const groups = groupDiagnostics(stacks, isNotice);
  const isPlaced = ({ address, source }: Diagnostic): boolean => Boolean(address ?? source);
  const general = groups
    .filter(({ diagnostic }) => !isPlaced(diagnostic))
    .flatMap(({ diagnostic: { message, detail } }) => [
      printableLine(message),
      ...indent(printable(detail).split("\n")),
    ]);
  const placed = groups
    .filter(({ diagnostic }) => isPlaced(diagnostic))
    .map(({ diagnostic, places }) => {
      const more = places.size > 1 ? ` and ${places.size - 1} more` : "";
      return printableLine(`${diagnostic.message} (${[...places][0]}${more})`);
    });
  const rest = placed.length - MOST_LINES;
  const lines = [
    ...general,
    ...placed.slice(0, MOST_LINES),
    ...(rest > 0 ? [`and ${rest} more, which --format json lists`] : []),
  ];
  return groups.length > 0 ? [[colors.bold(colors.cyan(heading)), ...indent(lines)].join("\n")] : [];
}
