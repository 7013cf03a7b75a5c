// A finding about one resource, and how it is written into the engine's diagnostics and read back.

export type Path = (string | number)[];

export interface Problem {
  severity: "error" | "warning";
  /** Stable, and listed in docs/checks.md. */
  code: string;
  /** One line. */
  message: string;
  /** The offending line with a caret, where there is one, and the fix. */
  detail: string;
  /** The attribute at fault. */
  path: Path;
}

export function error(code: string, path: Path, message: string, detail = ""): Problem {
  return { severity: "error", code, path, message, detail };
}

export function warning(code: string, path: Path, message: string, detail = ""): Problem {
  return { severity: "warning", code, path, message, detail };
}

export function isError({ severity }: Problem): boolean {
  return severity === "error";
}

/** The provider sees no addresses, so it writes these into blocks to paste, and the CLI fills them in. */
export const THIS_ADDRESS = "<this resource>";
export const OLD_ADDRESS = "<its old address>";

/** Says what could not be checked. It is no fault of the code, so `--strict` does not count it. */
export const NOT_CHECKED = "not-checked";

export function summaryOf({ code, message }: Problem): string {
  return `${code}: ${message}`;
}

/** The code is null for a diagnostic of the engine or of another provider. */
export function parseSummary(summary: string): { code: string | null; message: string } {
  const [, code, message] = /^([a-z]+(?:-[a-z]+)+): (.*)$/s.exec(summary) ?? [];
  return { code: code ?? null, message: message ?? summary };
}

export function pathText(path: Path): string {
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step))
    .join("");
}
