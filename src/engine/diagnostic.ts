// An error or warning of a run, whoever raised it, with its place in the user's code.

export interface Diagnostic {
  severity: "error" | "warning";
  /** Null for those of the engine and of other providers. */
  code: string | null;
  address: string | null;
  /** One line. */
  message: string;
  /** Any number of lines, whose indentation matters: it may hold a caret or a block to paste. */
  detail: string;
  source: SourceLine | null;
  /** On a notice of `validate`: only a plan can check this. */
  deferred?: true;
}

/** A place in the user's own files. Lines and columns count from 1. */
export interface SourceLine {
  file: string;
  line: number;
  column: number;
  /** The line itself, and how many of its characters from `column` on are at fault. */
  text: string;
  length: number;
}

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
