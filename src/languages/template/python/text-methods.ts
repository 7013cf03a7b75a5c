// The methods of `str`, but for `format`. On safe text they give safe text.
import { RenderError } from "../errors";
import { joinText, replaceEach } from "./budget";
import { escapeHtml, str, textLike } from "./print";
import { findText, mirror, replaceText, split, splitFromRight, splitLines } from "./search";
import { table, takes, type Operation } from "./signature";
import { capitalize, isLower, isUpper, pad, sliceText, strip, textLength, titleCase } from "./text";
import {
  charge,
  iterate,
  list,
  Markup,
  requireCount,
  requireText,
  Sequence,
  tuple,
  type Value,
} from "./values";

const textOrNone = (value: Value): string | null => (value === null ? null : requireText(value));

/** An argument that becomes part of the text. */
const inserted = (self: Value, value: Value): string =>
  self instanceof Markup ? escapeHtml(value) : requireText(value);

function changes(parameters: string, change: (text: string, ...args: Value[]) => string): Operation {
  return takes(parameters, (self, ...args) => textLike(self, change(str(self), ...args)));
}

function holds(test: (text: string) => boolean): Operation {
  return takes("", (self) => test(str(self)));
}

function consistsOf(other: RegExp): Operation {
  return holds((text) => text !== "" && !other.test(text));
}

function strips(sides: "start" | "end" | "both"): Operation {
  return changes("_?", (text, characters = null) => strip(text, textOrNone(characters), sides));
}

function pads(align: string): Operation {
  return changes("_ _?", (text, width, fill = " ") => {
    if (textLength(requireText(fill)) !== 1) throw new RenderError("The fill must be one character");
    return pad(text, requireCount(width), align, requireText(fill));
  });
}

function splits(how: typeof splitFromRight): Operation {
  return takes("sep? maxsplit?", (self, separator = null, limit = -1n) =>
    list(how(str(self), textOrNone(separator), requireCount(limit)).map((part) => textLike(self, part))),
  );
}

function partitions(how: typeof splitFromRight): Operation {
  return takes("_", (self, written) => {
    const separator = requireText(written);
    const [before = "", after] = how(str(self), separator, 1);
    const whole = how === split ? [before, "", ""] : ["", "", before];
    return tuple(
      (after === undefined ? whole : [before, separator, after]).map((part) => textLike(self, part)),
    );
  });
}

/** A search between optional bounds. `text` is undefined if they cross, where not even "" is found. */
function searches(search: (text: string | undefined, wanted: Value, offset: number) => Value): Operation {
  return takes("_ _? _?", (self, wanted, start = null, stop = null) => {
    const size = textLength(str(self));
    const index = (bound: Value): number =>
      Math.max(0, requireCount(bound) + (requireCount(bound) < 0 ? size : 0));
    const [from, to] = [index(start ?? 0n), Math.min(size, index(stop ?? BigInt(size)))];
    return search(from > to ? undefined : sliceText(str(self), from, to), wanted, from);
  });
}

function finds(fromRight: boolean, mustFind: boolean): Operation {
  return searches((text, wanted, offset) => {
    const needle = requireText(wanted);
    const at =
      text === undefined ? -1 : fromRight ? findText(mirror(text), mirror(needle)) : findText(text, needle);
    if (at < 0 && mustFind) throw new RenderError("The text does not hold what index() looks for");
    if (at < 0 || text === undefined) return -1n;
    return BigInt(offset + textLength(text.slice(0, fromRight ? text.length - at - needle.length : at)));
  });
}

function hasEnd(method: "startsWith" | "endsWith"): Operation {
  return searches((text, wanted) => {
    const choices = wanted instanceof Sequence && wanted.type === "tuple" ? wanted.items : [wanted];
    return choices.some((choice) => {
      const end = requireText(charge(choice));
      return text?.[method](end);
    });
  });
}

export function replace(self: Value, old: Value, replacement: Value, count: Value = -1n): Value {
  return textLike(
    self,
    replaceText(str(self), requireText(old), inserted(self, replacement), requireCount(count)),
  );
}

export function join(separator: Value, items: Iterable<Value>): Value {
  return textLike(
    separator,
    joinText(items, str(separator), (item) => inserted(separator, item)),
  );
}

export const TEXT_METHODS = table(
  {
    capitalize: changes("", capitalize),
    casefold: changes("", (text) => text.toUpperCase().toLowerCase().replaceAll("ς", "σ")),
    center: pads("center"),
    count: searches((text, wanted) => {
      const needle = requireText(wanted);
      return text === undefined ? 0n : BigInt(needle ? split(text, needle).length - 1 : textLength(text) + 1);
    }),
    endswith: hasEnd("endsWith"),
    find: finds(false, false),
    index: finds(false, true),
    isalnum: consistsOf(/[^\p{L}\p{N}]/u),
    isalpha: consistsOf(/\P{L}/u),
    isascii: holds((text) => !/\P{ASCII}/u.test(text)),
    isdecimal: consistsOf(/\P{Nd}/u),
    isdigit: consistsOf(/[^\p{Nd}²³¹⁰⁴-⁹₀-₉①-⑨]/u),
    islower: holds(isLower),
    isnumeric: consistsOf(/\P{N}/u),
    isspace: holds((text) => text !== "" && strip(text, null, "start") === ""),
    istitle: holds((text) => /\p{Cased}/u.test(text) && titleCase(text) === text),
    isupper: holds(isUpper),
    join: takes("_", (self, items) => join(self, iterate(items))),
    ljust: pads("<"),
    lower: changes("", (text) => text.toLowerCase()),
    lstrip: strips("start"),
    partition: partitions(split),
    removeprefix: changes("_", (text, end) =>
      text.startsWith(requireText(end)) ? text.slice(str(end).length) : text,
    ),
    removesuffix: changes("_", (text, end) =>
      text.endsWith(requireText(end)) ? text.slice(0, text.length - str(end).length) : text,
    ),
    replace: takes("_ _ _?", replace),
    rfind: finds(true, false),
    rindex: finds(true, true),
    rjust: pads(">"),
    rpartition: partitions(splitFromRight),
    rsplit: splits(splitFromRight),
    rstrip: strips("end"),
    split: splits(split),
    splitlines: takes("keepends?", (self, keepEnds = false) =>
      list(splitLines(str(self), requireCount(keepEnds) !== 0).map((line) => textLike(self, line))),
    ),
    startswith: hasEnd("startsWith"),
    strip: strips("both"),
    swapcase: changes("", (text) =>
      replaceEach(text, /(\p{Uppercase}+)|\p{Lowercase}+/gu, ([run, upper]) =>
        upper ? run.toLowerCase() : run.toUpperCase(),
      ),
    ),
    title: changes("", titleCase),
    upper: changes("", (text) => text.toUpperCase()),
    zfill: changes("_", (text, width) => {
      const sign = /^[-+]?/.exec(text)?.[0] ?? "";
      return sign + pad(text.slice(sign.length), requireCount(width) - sign.length, ">", "0");
    }),
  },
  "encode expandtabs format_map isidentifier isprintable maketrans translate",
);
