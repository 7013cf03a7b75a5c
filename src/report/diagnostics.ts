// Making, sorting and grouping diagnostics.
import type { Diagnostic, PlanReport } from "./model";

/** One that has no place in a file. */
export function diagnostic(
  severity: Diagnostic["severity"],
  code: string | null,
  message: string,
  detail = "",
): Diagnostic {
  return { severity, code, address: null, message, detail, source: null };
}

export function isFailure({ severity }: Pick<Diagnostic, "severity">): boolean {
  return severity === "error";
}

/** Warnings for those who read the engine's own plan. Ours says the same beside the change. */
const SAID_BY_CHANGES = ["scorer-kept", "series-ends"];

/** Whether it is a warning that our plan should show. */
export function isNews(it: Diagnostic): boolean {
  return !isFailure(it) && !SAID_BY_CHANGES.includes(it.code ?? "");
}

/** Errors first, and then by place: the engine's own order differs from run to run. */
export function sortDiagnostics(diagnostics: Diagnostic[]): Diagnostic[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const key = ({ severity, source, address, message }: Diagnostic): string =>
    [severity, source?.file, source?.line, address, message].join(" ");
  return diagnostics.toSorted((a, b) => compare(key(a), key(b)));
}

/** Equal for diagnostics that say the same, about whichever resource. */
export function wordingOf({ severity, code, message, detail }: Diagnostic): string {
  return JSON.stringify([severity, code, message, detail]);
}

/** A failure whose causes are known one by one. */
export class DiagnosticsError extends Error {
  constructor(
    message: string,
    readonly diagnostics: Diagnostic[],
  ) {
    super(message);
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
