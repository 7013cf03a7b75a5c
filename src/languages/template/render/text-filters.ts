// The filters that give text.
import { RenderError, unsupported } from "../errors";
import { joinText, repeatText, replaceEach } from "../python/budget";
import { calculate } from "../python/operators";
import { formatPercent } from "../python/percent";
import { escapeHtml, json, repr, str, textLike } from "../python/print";
import { findText, split, splitLines } from "../python/search";
import { length, slice, unpackPair } from "../python/sequences";
import { takes, type Operation } from "../python/signature";
import { capitalize, pad, sliceText, strip } from "../python/text";
import { replace } from "../python/text-methods";
import {
  Dict,
  isIterable,
  isTrue,
  iterate,
  Markup,
  numberOf,
  requireCount,
  requireText,
  textOf,
  tuple,
  type Value,
} from "../python/values";
import { order } from "../python/compare";
import { SPACES } from "../whitespace";
import { wrap } from "./wrap";

const TITLE_WORD = new RegExp(`([^-${SPACES}({\\[<])([^-${SPACES}({\\[<]*)`, "gu");
const ENTITIES = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\xa0" }));
const PPRINT_WIDTH = 80;

/** Any value as text, which stays safe if it was. */
const softText = (value: Value): string | Markup => textLike(value, str(value));

const changes = (change: (text: string) => string): Operation =>
  takes("", (value) => textLike(value, change(str(value))));
const escape = takes("", (value) => new Markup(escapeHtml(value)));
const indentation = (width: Value): string => textOf(width) ?? repeatText(" ", requireCount(width));

function truncate(
  value: Value,
  size: Value = 255n,
  killWords: Value = false,
  end: Value = "...",
  leeway: Value = null,
): Value {
  const kept = calculate("-", size, BigInt(length(end)));
  if (order(kept, 0n) < 0 || order(leeway ?? 5n, 0n) < 0)
    throw new RenderError("The length is shorter than the ending, or the leeway is negative");
  if (order(BigInt(length(value)), calculate("+", size, leeway ?? 5n)) <= 0) return value;
  const head = slice(value, null, kept);
  if (isTrue(killWords)) return calculate("+", head, end);
  const space = requireText(head).lastIndexOf(" ");
  return calculate("+", space < 0 ? head : textLike(head, str(head).slice(0, space)), end);
}

function indent(value: Value, width: Value = 4n, first: Value = false, blank: Value = false): Value {
  const margin = indentation(width);
  const indented = ([index, line]: [number, string]): string =>
    (index === 0 ? isTrue(first) : line !== "" || isTrue(blank)) ? margin + line : line;
  return textLike(value, joinText(splitLines(`${requireText(value)}\n`).entries(), "\n", indented));
}

function wordwrap(
  value: Value,
  width: Value = 79n,
  breakLong: Value = true,
  lineEnd: Value = null,
  onHyphens: Value = true,
): Value {
  const separator = requireText(lineEnd ?? "\n");
  const fill = (line: string): string[] =>
    wrap(line, requireCount(width), isTrue(breakLong), onHyphens === true);
  return joinText(splitLines(requireText(value)), separator, (line) =>
    joinText(fill(line), separator, String),
  );
}

function removeBetween(text: string, open: string, close: string): string {
  function* kept(): Generator<string> {
    let from = 0;
    for (
      let start, end;
      (start = findText(text, open, from)) >= 0 && (end = findText(text, close, start)) >= 0;
      from = end + close.length
    ) {
      yield text.slice(from, start);
    }
    yield text.slice(from);
  }
  return joinText(kept(), "", String);
}

function stripTags(value: Value): string {
  const text = split(removeBetween(removeBetween(str(value), "<!--", "-->"), "<", ">"), null).join(" ");
  return replaceEach(text, /&(?:#(\d+|x[\da-f]+)|([a-z][a-z\d]*));/gi, ([, number, name = ""]) => {
    const code = Number(`0${number}`);
    const isPlain = (code >= 0x20 && code < 0x7f) || (code >= 0xa0 && code < 0xd800);
    const found = isPlain ? String.fromCodePoint(code) : ENTITIES.get(name);
    if (found === undefined) throw unsupported("A rare HTML entity");
    return found;
  });
}

function urlQuote(value: Value): string {
  const percent = ([run]: string[]): string =>
    Buffer.from(run ?? "")
      .toString("hex")
      .toUpperCase()
      .replace(/../g, "%$&");
  return replaceEach(str(value), /[^\w.~-]{1,100}/gu, percent);
}

function urlencode(value: Value): string {
  if (textOf(value) !== undefined || !isIterable(value)) return urlQuote(value).replaceAll("%2F", "/");
  const pairs = value instanceof Dict ? value.entries().map(tuple) : iterate(value);
  return joinText(pairs, "&", (pair) => unpackPair(pair).map(urlQuote).join("=").replaceAll("%20", "+"));
}

export const TEXT_FILTERS: Record<string, Operation> = {
  capitalize: changes(capitalize),
  center: takes("width?", (value, width = 80n) =>
    textLike(value, pad(str(value), requireCount(width), "center")),
  ),
  e: escape,
  escape,
  forceescape: takes("", (value) => new Markup(escapeHtml(str(value)))),
  format: (value, { positional, named }) => {
    if (positional.length > 0 && named.size > 0)
      throw new RenderError("format takes plain or named arguments, not both");
    return formatPercent(softText(value), named.size > 0 ? new Dict(named) : tuple(positional));
  },
  indent: takes("width? first? blank?", indent),
  lower: changes((text) => text.toLowerCase()),
  pprint: takes("", (value) => {
    const text = repr(value, true);
    if (sliceText(text, 0, PPRINT_WIDTH) !== text && numberOf(value) === undefined)
      throw unsupported("pprint of more than a line");
    return text;
  }),
  replace: (value, call) =>
    takes("old new count?", (_, old, replacement, count = null) => {
      if (!call.autoescape) return replace(str(value), str(old), str(replacement), count ?? -1n);
      const host =
        old instanceof Markup || replacement instanceof Markup
          ? new Markup(escapeHtml(value))
          : softText(value);
      return replace(host, softText(old), softText(replacement), count ?? -1n);
    })(value, call),
  safe: takes("", (value) => new Markup(str(value))),
  string: takes("", softText),
  striptags: takes("", stripTags),
  title: takes("", (value) =>
    replaceEach(
      str(value),
      TITLE_WORD,
      ([, first = "", rest = ""]) => first.toUpperCase() + rest.toLowerCase(),
    ),
  ),
  tojson: takes(
    "indent?",
    (value, width = null) => new Markup(json(value, width === null ? null : indentation(width))),
  ),
  trim: takes("chars?", (value, characters = null) =>
    textLike(value, strip(str(value), characters === null ? null : requireText(characters), "both")),
  ),
  truncate: takes("length? killwords? end? leeway?", truncate),
  upper: changes((text) => text.toUpperCase()),
  urlencode: takes("", urlencode),
  wordwrap: takes("width? break_long_words? wrapstring? break_on_hyphens?", wordwrap),
};
