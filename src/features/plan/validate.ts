// The checks that need no key or state.
import type { Colors } from "picocolors/types";
import { isFailure, type Diagnostic } from "../../engine/diagnostic";
import { NOT_CHECKED } from "../../model/problem";
import type { Caller } from "../shared/caller";
import { plural } from "../shared/words";
import { failedReport } from "./diagnostics";
import { planTargets } from "./planning";
import type { PlanReport } from "./report";
import { withSession, type EngineOptions } from "./session";
import { diagnosticParagraphs } from "./text/diagnostics";
import { noticeSummary } from "./text/notices";

export interface ValidateOptions extends EngineOptions {
  strict?: boolean;
}

export interface Validation {
  report: PlanReport;
  valid: boolean;
}

const NEEDS_A_PLAN =
  "Names, models, data sources, holds and imports are checked against the workspace by plan.";

const isNotice = ({ code }: Diagnostic): boolean => code === NOT_CHECKED;
/** Code that validate is meant to check, and could not. */
const isGap = (it: Diagnostic): boolean => isNotice(it) && !it.deferred;
const isDeferred = (it: Diagnostic): boolean => isNotice(it) && !isGap(it);
const isWarning = (it: Diagnostic): boolean => !isFailure(it) && !isNotice(it);
const allOf = ({ stacks }: PlanReport): Diagnostic[] => stacks.flatMap(({ diagnostics }) => diagnostics);

export async function validateFolder(
  caller: Caller,
  stacks: string[],
  options: ValidateOptions,
): Promise<Validation> {
  const { report } = await withSession(caller, stacks, { ...options, offline: true }, (session) =>
    planTargets(session, { diagnosticsOnly: true }),
  );
  const fails = options.strict ? ({ deferred }: Diagnostic): boolean => !deferred : isFailure;
  return { report, valid: !allOf(report).some(fails) };
}

export function failedValidation(error: Error): Validation {
  return { report: failedReport(error), valid: false };
}

export function renderValidation({ report, valid }: Validation, colors: Colors): string {
  const all = allOf(report);
  const [errors, warnings] = [all.filter(isFailure).length, all.filter(isWarning).length];
  const counts = [
    errors && plural(errors, "error"),
    warnings && plural(warnings, "warning"),
    all.some(isGap) && "some of it was not checked",
  ].filter(Boolean);
  const verdict = `${valid ? "Valid" : "Not valid"}${counts.length > 0 ? `: ${counts.join(", ")}` : ""}.`;
  const last = colors.bold((valid ? colors.green : colors.red)(verdict));
  return [
    ...noticeSummary("Left to plan:", report.stacks, isDeferred, colors),
    ...noticeSummary("Not checked:", report.stacks, isGap, colors),
    ...[isWarning, isFailure].flatMap((kind) => diagnosticParagraphs(report.stacks, kind, colors)),
    valid ? `${last}\n${colors.dim(NEEDS_A_PLAN)}` : last,
  ].join("\n\n");
}
