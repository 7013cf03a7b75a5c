// `"%s of %d" % values`, which the `format` filter uses too.
import { replaceEach } from "./budget";
import { badFormat, character, formatFloat, formatInt, formatText, type Spec } from "./format-spec";
import { readFloat, toInt } from "./numbers";
import { ascii, repr, str, strFor, textLike } from "./print";
import { textLength } from "./text";
import {
  cannot,
  Dict,
  Markup,
  numberOf,
  requireCount,
  requireInt,
  Sequence,
  textOf,
  Undefined,
  type Value,
} from "./values";

const CONVERSION = /%(?:\(([^()]*)\))?([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[hlL]?(.?)/gs;

export function formatPercent(template: string | Markup, given: Value): Value {
  const isTuple = given instanceof Sequence && given.type === "tuple";
  let values = isTuple ? given.items : [given];
  let used = 0;
  function take(): Value {
    const value = values[used++];
    if (value === undefined) throw badFormat();
    return value;
  }

  const text = replaceEach(
    str(template),
    CONVERSION,
    ([whole, key, flags = "", width, precision, type = ""]) => {
      if (whole === "%%") return "%";
      if (key !== undefined) {
        const value = given instanceof Dict ? given.get(key) : undefined;
        if (value === undefined) throw badFormat();
        [values, used] = [[value], 0];
      }
      const count = (written?: string): number => (written === "*" ? requireCount(take()) : Number(written));
      const signedWidth = count(width);
      const spec: Spec = {
        fill: " ",
        align: flags.includes("-") || signedWidth < 0 ? "<" : ">",
        sign: flags.includes("+") ? "+" : flags.includes(" ") ? " " : "",
        alternate: flags.includes("#"),
        width: Math.abs(signedWidth),
        grouping: "",
        precision: precision === undefined ? undefined : Math.max(0, count(precision)),
        type,
      };
      if (/[srac]/.test(type)) return convertText(take(), spec, template);
      const zeros = flags.includes("0") && spec.align === ">" ? { fill: "0", align: "=" } : {};
      return convertNumber(take(), { ...spec, ...zeros }, template instanceof Markup);
    },
  );

  // Python takes whatever can be indexed for a mapping, whose values need not all be used.
  const isMapping =
    given instanceof Dict ||
    given instanceof Undefined ||
    (given instanceof Sequence && !given.isView && !isTuple);
  if (used < values.length && !isMapping) throw badFormat();
  return textLike(template, text);
}

function convertText(value: Value, spec: Spec, template: Value): string {
  if (spec.type !== "c") {
    return formatText(
      strFor(template)(spec.type === "s" ? value : spec.type === "r" ? repr(value) : ascii(value)),
      spec,
    );
  }
  const text = textOf(value) ?? character(requireInt(value));
  if (textLength(text) !== 1 || template instanceof Markup) throw badFormat();
  return formatText(text, { ...spec, precision: undefined });
}

/** Safe text converts its values first, so it takes digits for a number. */
function convertNumber(value: Value, spec: Spec, isSafe: boolean): string {
  if (/[oxX]/.test(spec.type) && !isSafe) return formatInt(requireInt(value), spec);
  const number = numberOf(value) ?? (isSafe ? readFloat(value) : undefined);
  if (number === undefined) throw cannot("format as a number", value);
  if (/[diu]/.test(spec.type)) return formatInt(toInt(number), spec);
  if (/[eEfFgG]/.test(spec.type)) return formatFloat(readFloat(number) ?? NaN, spec);
  throw badFormat();
}
