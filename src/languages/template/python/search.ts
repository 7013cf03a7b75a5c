// Finding and splitting. JavaScript's own search can take quadratic time on a long needle and cannot be
// stopped, so it is only given the needle's start.
import { RenderError } from "../errors";
import { SPACES } from "../whitespace";
import { collect, joinText, spend, STEP } from "./budget";

const PROBE_LENGTH = 32;
const WORD = new RegExp(`[^${SPACES}]+`, "g");
// eslint-disable-next-line no-control-regex -- Python ends a line at these too.
const LINE = /([^\n-\r\x1c-\x1e\x85\u2028\u2029]*)(?:\r\n|[^]|$)/g;

/** In UTF-16 units, or -1. */
export function findText(text: string, needle: string, from = 0): number {
  const probe = needle.slice(0, PROBE_LENGTH);
  for (let at = text.indexOf(probe, from); at >= 0; at = text.indexOf(probe, at + 1)) {
    spend(needle.length + STEP);
    if (text.startsWith(needle, at)) return at;
  }
  return -1;
}

/** By UTF-16 unit, so doing it twice gives the text back. Searches from the right go through this. */
export function mirror(text: string): string {
  return Buffer.from(text, "utf16le").reverse().swap16().toString("utf16le");
}

function* splitAt(text: string, separator: string, limit: number): Generator<string> {
  let start = 0;
  for (let at; limit-- !== 0 && (at = findText(text, separator, start)) >= 0; start = at + separator.length) {
    yield text.slice(start, at);
  }
  yield text.slice(start);
}

function* splitWords(text: string, limit: number): Generator<string> {
  for (const word of text.matchAll(WORD)) {
    if (limit-- === 0) return yield text.slice(word.index);
    yield word[0];
  }
}

/** With no separator, at white space. A negative limit is none. */
export function split(text: string, separator: string | null, limit = -1): string[] {
  if (separator === "") throw new RenderError("The separator is empty");
  return collect(separator === null ? splitWords(text, limit) : splitAt(text, separator, limit));
}

export function splitFromRight(text: string, separator: string | null, limit: number): string[] {
  return split(mirror(text), separator && mirror(separator), limit)
    .map(mirror)
    .reverse();
}

export function splitLines(text: string, keepEnds = false): string[] {
  function* lines(): Generator<string> {
    for (const [whole, line = ""] of text.matchAll(LINE)) if (whole) yield keepEnds ? whole : line;
  }
  return collect(lines());
}

export function replaceText(text: string, old: string, replacement: string, limit: number): string {
  if (old !== "") return joinText(splitAt(text, old, limit), replacement, String);
  const gaps = ["", ...collect(text), ""];
  if (limit >= 0) gaps.push(gaps.splice(limit).join(""));
  return joinText(gaps, replacement, String);
}
