// A finding about one resource.
import { quoted } from "./text";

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
  /** The id of an object to import. With `orMove`, this state may hold it already under another address. */
  offer?: { id: string; orMove: boolean };
  /** The name of a scorer that was asked for and is not there. */
  missingScorer?: string;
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

/** Says what could not be checked. It is no fault of the code, so `--strict` does not count it. */
export const NOT_CHECKED = "not-checked";

export function summaryOf({ code, message }: Problem): string {
  return `${code}: ${message}`;
}

/** With the blocks to paste. The provider sees no addresses; the CLI does. A `from` of null rules a move out. */
export function detailOf(
  { detail, offer }: Problem,
  to = "<this resource>",
  from: string | null = "<its old address>",
): string {
  if (!offer) return detail;
  const id = quoted(offer.id);
  return [
    detail,
    `To manage it here, import it (in TypeScript: importFrom(${id})):`,
    `  import {\n    to = ${to}\n    id = ${id}\n  }`,
    ...(offer.orMove && from
      ? ["If only its address changed, say so:", `  moved {\n    from = ${from}\n    to   = ${to}\n  }`]
      : []),
  ].join("\n\n");
}

export function pathText(path: Path): string {
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step))
    .join("");
}
