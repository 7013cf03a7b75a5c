// `"{} of {total:,}".format(…)`.
import { replaceEach } from "./budget";
import { badFormat, formatValue } from "./format-spec";
import { ascii, repr, str, strFor, textLike } from "./print";
import { Markup, type Call, type Value } from "./values";

/** A doubled brace, a field, whose specification may hold fields, or a stray brace. */
const PIECE =
  /\{\{|\}\}|\{([^{}!:[]*(?:\[[^\]]*\][^{}!:[]*){0,20})(?:!(.))?(?::([^{}]*(?:\{[^{}]*\}[^{}]*){0,9}))?\}|[{}]/gs;
const STEPS = /\.([^.[]+)|\[([^\]]+)\]|[^]+/g;
const CONVERSIONS = new Map<string, (value: Value) => string>([
  ["s", str],
  ["r", repr],
  ["a", ascii],
]);

/** Passed in, because looking up `format` is what leads here. */
interface Access {
  getAttribute(value: Value, name: string): Value;
  getItem(value: Value, key: Value): Value;
}

export function formatBraces(template: Value, { positional, named }: Call, access: Access): Value {
  let automatic = 0;
  let numbered = false;

  function lookUp(field: string): Value {
    const name = /^[^.[]*/.exec(field)?.[0] ?? "";
    numbered ||= /^\d+$/.test(field);
    let value =
      field === ""
        ? positional[automatic++]
        : /^\d+$/.test(name)
          ? positional[Number(name)]
          : named.get(name);
    if (value === undefined || (numbered && automatic > 0)) throw badFormat();
    for (const [, attribute, key] of field.slice(name.length).matchAll(STEPS)) {
      if (attribute) value = access.getAttribute(value, attribute);
      else if (key) value = access.getItem(value, /^\d{1,18}$/.test(key) ? BigInt(key) : key);
      else throw badFormat();
    }
    return value;
  }

  function fill(text: string): string {
    return replaceEach(text, PIECE, ([whole, field, conversion, spec = ""]) => {
      if (whole === "{{" || whole === "}}") return whole.slice(1);
      const convert = conversion === undefined ? (value: Value) => value : CONVERSIONS.get(conversion);
      if (field === undefined || !convert) throw badFormat();
      const value = convert(lookUp(field));
      if (!(template instanceof Markup && value instanceof Markup))
        return strFor(template)(formatValue(value, fill(spec)));
      if (spec) throw badFormat();
      return value.text;
    });
  }
  return textLike(template, fill(str(template)));
}
