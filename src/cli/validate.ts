// evalform validate
import { NOT_CHECKED } from "../domain/problem";
import { DiagnosticsError, failedReport, isFailure } from "../report/diagnostics";
import { validationJson } from "../report/json";
import type { Diagnostic } from "../report/model";
import { plural } from "../report/summary";
import { diagnosticParagraphs } from "../report/text/diagnostics";
import { colors, print, printJson } from "./shared/output";
import { planTargets } from "./shared/planning";
import { withSession, type EngineOptions } from "./shared/session";

interface ValidateOptions extends EngineOptions {
  format: "text" | "json";
  strict?: boolean;
}

const NEEDS_A_PLAN =
  "Names, models, data sources, holds and imports are checked against the workspace by plan.";

const isNotice = ({ code }: Diagnostic): boolean => code === NOT_CHECKED;
const isWarning = (it: Diagnostic): boolean => !isFailure(it) && !isNotice(it);

export async function validate(stacks: string[], options: ValidateOptions): Promise<void> {
  const report = await withSession(stacks, { ...options, offline: true }, (session) =>
    planTargets(session, { diagnosticsOnly: true }),
  ).then(
    (plan) => plan.report,
    (error: Error) =>
      options.format === "json" || error instanceof DiagnosticsError
        ? failedReport(error)
        : Promise.reject(error),
  );

  const all = report.stacks.flatMap(({ diagnostics }) => diagnostics);
  const [errors, warnings] = [all.filter(isFailure).length, all.filter(isWarning).length];
  const valid = errors === 0 && !(options.strict && warnings > 0);
  if (!valid) process.exitCode = 1;
  if (options.format === "json") return printJson(validationJson(report, valid));

  const counts = [errors && plural(errors, "error"), warnings && plural(warnings, "warning")].filter(Boolean);
  const verdict = `${valid ? "Valid" : "Not valid"}${counts.length > 0 ? `: ${counts.join(", ")}` : ""}.`;
  const paragraphs = [isNotice, isWarning, isFailure].flatMap((kind) =>
    diagnosticParagraphs(report.stacks, kind, colors),
  );
  const last = colors.bold((valid ? colors.green : colors.red)(verdict));
  print([...paragraphs, valid ? `${last}\n${colors.dim(NEEDS_A_PLAN)}` : last].join("\n\n"));
}
