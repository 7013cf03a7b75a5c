// Text to tokens, one at a time: a mistake in the grammar must win over a later one in the characters.
import { skipSpace, SPACES, trimEnd } from "../whitespace";
import { floatValue, integerValue, stringValue } from "./literals";
import type { Source } from "./source";

export type Token = { at: number; text: string } & (
  | { kind: "name" | "symbol" | "end" }
  | { kind: "text"; raw?: boolean }
  | { kind: "string"; value: string | undefined }
  | { kind: "number"; value: bigint | number }
);

const OPENER = /\{[{%#][-+]?/g;
const RAW_START = new RegExp(`[${SPACES}]*raw[${SPACES}]*-?%\\}`, "y");
const RAW_END = new RegExp(`\\{%[-+]?[${SPACES}]*endraw[${SPACES}]*[-+]?%\\}`, "g");
const COMMENT_END = /-?#\}/g;
const PRINT_END = /-?\}\}/y;
const BLOCK_END = /[-+]?%\}/y;
const DIGITS = "\\p{Nd}+(?:_\\p{Nd}+)*";
const FLOAT = new RegExp(`(?<!\\.)${DIGITS}(?:(?:\\.${DIGITS})?[eE][-+]?${DIGITS}|\\.${DIGITS})`, "uy");
const INTEGER =
  /0[bB](?:_?[01])+|0[oO](?:_?[0-7])+|0[xX](?:_?[\p{Nd}a-fA-F])+|[1-9](?:_?\p{Nd})*|0(?:_?0)*/uy;
const WORD = /[\p{L}\p{N}\p{XIDC}]+/uy;
// The joiners and middle dots became name characters only in Unicode 15.1, which Python 3.12 predates.
const NAME = /^[_\p{XIDS}][^\P{XIDC}\p{Join_Control}\u30fb\uff65]*$/u;
const STRING = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"/sy;
const SYMBOL = /\/\/|\*\*|[=!<>]=|[-+/*%~[\](){}<>=.:|,;]/y;
const CLOSERS = new Map(Object.entries({ "(": ")", "[": "]", "{": "}" }));

function find(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** The offset after a closing delimiter. One with a minus takes the white space that follows. */
function after(closer: RegExpExecArray): number {
  const end = closer.index + closer[0].length;
  return closer[0].at(-3) === "-" ? skipSpace(closer.input, end) : end;
}

/** The text up to an opening delimiter. One with a minus takes the white space before it. */
function* textBefore(opener: RegExpExecArray, at: number, raw = false): Generator<Token> {
  const written = opener.input.slice(at, opener.index);
  const text = opener[0][2] === "-" ? trimEnd(written) : written;
  if (text) yield { kind: "text", text, at, raw };
}

export function* tokenize(source: Source): Generator<Token, void> {
  const { text } = source;
  let at = 0;
  for (let opener; (opener = find(OPENER, text, at));) {
    yield* textBefore(opener, at);
    at = opener.index + opener[0].length;
    const symbol = opener[0].slice(0, 2);
    const raw = symbol === "{%" && find(RAW_START, text, at);
    if (raw || symbol === "{#") {
      if (raw) at = after(raw);
      // Jinja2 lets either stay open when nothing follows.
      if (at === text.length) return;
      const closer = find(raw ? RAW_END : COMMENT_END, text, at);
      if (!closer && raw) throw source.error("This raw block has no {% endraw %}", at);
      if (!closer)
        throw source.error("This comment has no #}. To write {# as text, use a raw block", opener.index);
      if (raw) yield* textBefore(closer, at, true);
      at = after(closer);
    } else {
      yield { kind: "symbol", text: symbol, at: opener.index };
      at = yield* tokenizeTag(source, at, symbol === "{{" ? PRINT_END : BLOCK_END);
    }
  }
  if (at < text.length) yield { kind: "text", text: text.slice(at), at };
}

/** Returns the offset after the tag, which ends only where its brackets are balanced. */
function* tokenizeTag(source: Source, at: number, end: RegExp): Generator<Token, number> {
  const awaited: string[] = [];
  while ((at = skipSpace(source.text, at)) < source.text.length) {
    const closer = awaited.length === 0 && find(end, source.text, at);
    if (closer) {
      yield { kind: "symbol", text: closer[0].slice(-2), at };
      return after(closer);
    }
    const token = readToken(source, at);
    const partner = CLOSERS.get(token.text);
    if (partner) awaited.push(partner);
    else if (token.text === ")" || token.text === "]" || token.text === "}") {
      const expected = awaited.pop() ?? (end === PRINT_END ? "}}" : "%}");
      if (expected !== token.text) throw source.error(`Expected "${expected}" but found "${token.text}"`, at);
    }
    yield token;
    at += token.text.length;
  }
  return at;
}

function readToken(source: Source, at: number): Token {
  const read = (pattern: RegExp): string | undefined => find(pattern, source.text, at)?.[0];
  const fail = (message: string): never => {
    throw source.error(message, at);
  };
  let text: string | undefined;
  if ((text = read(SYMBOL))) return { kind: "symbol", text, at };
  if ((text = read(FLOAT))) return { kind: "number", text, at, value: floatValue(text, fail) };
  if ((text = read(INTEGER))) return { kind: "number", text, at, value: integerValue(text, fail) };
  if ((text = read(STRING))) return { kind: "string", text, at, value: stringValue(text, fail) };
  if ((text = read(WORD)))
    return NAME.test(text) ? { kind: "name", text, at } : fail(`"${text}" is not a valid name`);
  const character = String.fromCodePoint(source.text.codePointAt(at) ?? 0);
  if (`'"`.includes(character)) return fail(`This string has no closing ${character}`);
  if ("‘’“”„«»".includes(character))
    return fail(`Unexpected ${character}. Strings take straight quotes: ' or "`);
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  return fail(
    `Unexpected character ${/\p{C}/u.test(character) ? `U+${code}` : `"${character}"`} inside a tag`,
  );
}
