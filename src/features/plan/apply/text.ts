// One stack's apply for a terminal, but for its errors.
import type { Colors } from "picocolors/types";
import { isFailure } from "../../../engine/diagnostic";
import { printableLine } from "../../shared/printable";
import { plural, SENSITIVE } from "../../shared/words";
import { countsText } from "../summary";
import { diagnosticParagraphs } from "../text/diagnostics";
import type { AppliedStack } from "./apply-stack";

function outcome({ name, changes, done, diagnostics, outputs }: AppliedStack, colors: Colors): string {
  const where = (word: string): string => (name === null ? "" : ` ${word} ${printableLine(name)}`);
  if (diagnostics.some(isFailure)) {
    const tally = `${done.length} of ${plural(changes.length, "change")}${where("to")}`;
    return `${colors.bold(`Stopped after applying ${tally}.`)} Plan again to see what is left.`;
  }
  const summary =
    changes.length > 0
      ? `Applied${where("to")}: ${countsText(changes)}.`
      : `Updated the state${where("of")}.`;
  const lines = Object.entries(outputs)
    .filter(([key]) => !key.startsWith("cross-stack-output-"))
    .map(([key, it]) => `  ${key} = ${it.sensitive ? SENSITIVE : JSON.stringify(it.value ?? null)}`);
  return [colors.bold(colors.green(summary)), ...lines.map(printableLine)].join("\n");
}

export function renderApplied(stack: AppliedStack, colors: Colors): string {
  return [...diagnosticParagraphs([stack], (it) => !isFailure(it), colors), outcome(stack, colors)].join(
    "\n\n",
  );
}
