// Prints a plan for a person: the plan on stdout, and its errors on stderr.
import { isFailure } from "../../engine/diagnostic";
import type { PlanReport, StackReport } from "../../features/plan/report";
import { renderText } from "../../features/plan/text";
import { diagnosticParagraphs } from "../../features/plan/text/diagnostics";
import { colors, errorColors, print, write } from "./output";

/** Also sets the exit code, if there are any. */
export function showErrors(stacks: Pick<StackReport, "name" | "diagnostics">[]): void {
  const paragraphs = diagnosticParagraphs(stacks, isFailure, errorColors);
  if (paragraphs.length === 0) return;
  write("stderr", `${paragraphs.join("\n\n")}\n`);
  process.exitCode = 1;
}

export function showFailures({ stacks, supplements }: PlanReport): void {
  showErrors(stacks);
  if (!supplements?.some(({ failed }) => failed)) return;
  // The plan ends with its digest like any other, so the last line must say why the command fails.
  write("stderr", `${errorColors.red("Error:")} The judge tests did not pass. The plan says why.\n`);
  process.exitCode = 1;
}

export function showPlan(report: PlanReport): void {
  const text = renderText(report, colors);
  if (text) print(text);
  if (text && report.digest === null) write("stderr", "\n");
  showFailures(report);
}
