// evalform validate
import { NOT_CHECKED } from "../model/problem";
import { failedReport } from "../features/plan/diagnostics";
import { validationJson } from "../features/plan/json";
import { DiagnosticsError, isFailure, type Diagnostic } from "../engine/diagnostic";
import { plural } from "../features/shared/words";
import { diagnosticParagraphs } from "../features/plan/text/diagnostics";
import { noticeSummary } from "../features/plan/text/notices";
import { colors, print, printJson } from "./shared/output";
import { planTargets } from "../features/plan/planning";
import { withSession, type EngineOptions } from "../features/plan/session";
import { terminal } from "./shared/terminal";

interface ValidateOptions extends EngineOptions {
  format: "text" | "json";
  strict?: boolean;
}

const NEEDS_A_PLAN =
  "Names, models, data sources, holds and imports are checked against the workspace by plan.";

const isNotice = ({ code }: Diagnostic): boolean => code === NOT_CHECKED;
const isWarning = (it: Diagnostic): boolean => !isFailure(it) && !isNotice(it);

export async function validate(stacks: string[], options: ValidateOptions): Promise<void> {
  const report = await withSession(terminal, stacks, { ...options, offline: true }, (session) =>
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
  const isPartial = all.some(isNotice);
  const valid = errors === 0 && !(options.strict && (warnings > 0 || isPartial));
  if (!valid) process.exitCode = 1;
  if (options.format === "json") return printJson(validationJson(report, valid));

  const counts = [
    errors && plural(errors, "error"),
    warnings && plural(warnings, "warning"),
    isPartial && "some of it was not checked",
  ].filter(Boolean);
  const verdict = `${valid ? "Valid" : "Not valid"}${counts.length > 0 ? `: ${counts.join(", ")}` : ""}.`;
  const paragraphs = [
    ...noticeSummary(report.stacks, isNotice, colors),
    ...[isWarning, isFailure].flatMap((kind) => diagnosticParagraphs(report.stacks, kind, colors)),
  ];
  const last = colors.bold((valid ? colors.green : colors.red)(verdict));
  print([...paragraphs, valid ? `${last}\n${colors.dim(NEEDS_A_PLAN)}` : last].join("\n\n"));
}
