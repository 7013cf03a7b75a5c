// A finding about one resource.
import { forgetBlocks } from "./forget";
import { quoted } from "./text";
import { idOf, ours, quote, quotesIn, say, takenFrom, textIn, wholeText } from "./words";
import type { Path, Quote, Sayable, Source, View, Words } from "./words";

export type { Path };

export interface Problem {
  severity: "error" | "warning";
  /** Stable, and listed in docs/checks.md. */
  code: string;
  /** One line. */
  message: Words;
  /** The offending line with a caret, where there is one, and the fix. */
  detail: Words;
  /** The attribute at fault. */
  path: Path;
  /** The id of an object to import. With `orMove`, this state may hold it already under another address. */
  offer?: { id: string; orMove: boolean };
  /** The name of a scorer that was asked for and is not there. */
  missingScorer?: string;
  /** The same for a live eval. */
  missingLiveEval?: string;
  /** See `leftToPlan`. */
  deferred?: true;
}

type Maker = <M extends string, D extends string>(
  code: string,
  path: Path,
  message: Sayable<M>,
  detail?: Sayable<D>,
) => Problem;

function maker(severity: Problem["severity"]): Maker {
  return (code, path, message, detail) => ({
    severity,
    code,
    path,
    message: ours(message),
    detail: ours(detail ?? ""),
  });
}

export const error = maker("error");
export const warning = maker("warning");

export function isError({ severity }: Problem): boolean {
  return severity === "error";
}

/** Says what could not be checked. It is no fault of the code, so `plan --strict` does not count it. */
export const NOT_CHECKED = "not-checked";

/** What only a plan can check by its nature, so `validate --strict` does not count it either. */
export function leftToPlan<M extends string>(message: Sayable<M>): Problem {
  return { ...warning(NOT_CHECKED, [], message), deferred: true };
}

/** For the findings of a check that was given nothing else, beside a title. */
export function quoting(from: Source, problems: Problem[]): Problem[] {
  return problems.map((it) => ({
    ...it,
    message: takenFrom(from, it.message),
    detail: takenFrom(from, it.detail),
  }));
}

export function quotesOf({ message, detail, offer }: Problem): Quote[] {
  return quotesIn(say`${message}${detail}${offer ? idOf(offer.id, ["name"]) : ours("")}`);
}

/** With all that it quotes, so not for what has passed through the engine. */
export function summaryOf({ code, message }: Problem): string {
  return `${code}: ${wholeText(message)}`;
}

const OLD_ADDRESS = "<its old address>";

/** What the state that holds it now must do. A scorer cannot be deleted, so it needs no block. */
function handOver(to: string): string[] {
  const lead = "If another stack or state manages it,";
  if (/(^|\.)evalform_scorer\./.test(to))
    return [`${lead} take it out of that code. It stays in the workspace.`];
  return [
    `${lead} put this in its place there, or that one deletes it (in TypeScript: LiveEval.forget(stack, "${OLD_ADDRESS}")):`,
    forgetBlocks(OLD_ADDRESS),
  ];
}

/** With the blocks to paste. The provider sees no addresses; the CLI does. A `from` of null rules a move out. */
export function detailOf(
  { detail: words, offer }: Problem,
  view: View,
  to = "<this resource>",
  from: string | null = OLD_ADDRESS,
): string {
  const detail = textIn(view, words);
  if (!offer) return detail;
  const id = quoted(textIn(view, idOf(offer.id, ["name"])));
  return [
    detail,
    `To manage it here, import it (in TypeScript: importFrom(${id})):`,
    `  import {\n    to = ${to}\n    id = ${id}\n  }`,
    ...(offer.orMove && from
      ? ["If only its address changed, say so:", `  moved {\n    from = ${from}\n    to   = ${to}\n  }`]
      : []),
    ...(offer.orMove && (from === null || from === OLD_ADDRESS) ? handOver(to) : []),
  ].join("\n\n");
}

export function pathText(path: Path): string {
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step))
    .join("");
}

/** The keys of a map are as secret as the map. */
export function pathWords(path: Path): Words {
  const map = path.findIndex((step) => step === "mapping" || step === "variables");
  return map < 0 ? ours(pathText(path)) : quote(pathText(path), pathText(path.slice(0, map + 1)));
}
