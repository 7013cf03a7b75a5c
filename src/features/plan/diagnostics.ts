// The diagnostics of a plan.
import { diagnostic, DiagnosticsError, isFailure, type Diagnostic } from "../../engine/diagnostic";
import { NOT_CHECKED } from "../../model/problem";
import { plural } from "../shared/words";
import type { PlanReport } from "./report";

/** Warnings for those who read the engine's own plan. Ours says the same beside the change. */
const SAID_BY_CHANGES = ["scorer-kept", "series-ends", "setting-dropped"];

/** Whether it is a warning that our plan should show. */
export function isNews(it: Diagnostic): boolean {
  return !isFailure(it) && !SAID_BY_CHANGES.includes(it.code ?? "");
}

/** For `--strict`. What could not be checked is no fault of the code. */
export function failOnWarnings(report: PlanReport): void {
  for (const stack of report.stacks) {
    const count = stack.diagnostics.filter((it) => isNews(it) && it.code !== NOT_CHECKED).length;
    if (count === 0) continue;
    stack.diagnostics.unshift(
      diagnostic("error", null, `--strict refuses a plan with ${plural(count, "warning")}.`),
    );
    report.digest = null;
  }
}

/** The report of a plan that did not get as far as the engine. */
export function failedReport(error: Error): PlanReport {
  const [message = "", ...detail] = error.message.split("\n");
  const whole = diagnostic("error", null, message, detail.join("\n").replace(/^\n+/, ""));
  const diagnostics = error instanceof DiagnosticsError ? error.diagnostics : [whole];
  const stack = { name: null, digest: null, workspaces: [], changes: [], outside: [], secondPlan: [] };
  return { digest: null, commit: null, stacks: [{ ...stack, diagnostics }] };
}
