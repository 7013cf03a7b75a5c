// Prints a plan for a person: the plan on stdout, and its errors on stderr.
import { isFailure } from "../../report/diagnostics";
import type { PlanReport, StackReport } from "../../report/model";
import { renderText } from "../../report/text";
import { diagnosticParagraphs } from "../../report/text/diagnostics";
import { colors, errorColors, print } from "./output";

/** Also sets the exit code, if there are any. */
export function showErrors(stacks: Pick<StackReport, "name" | "diagnostics">[]): void {
  const paragraphs = diagnosticParagraphs(stacks, isFailure, errorColors);
  if (paragraphs.length === 0) return;
  process.stderr.write(`${paragraphs.join("\n\n")}\n`);
  process.exitCode = 1;
}

export function showPlan(report: PlanReport): void {
  const text = renderText(report, colors);
  if (text) print(text);
  if (text && report.digest === null) process.stderr.write("\n");
  showErrors(report.stacks);
}
