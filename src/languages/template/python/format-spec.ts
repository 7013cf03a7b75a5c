// One value under one format specification, such as `>8,.2f`. Both `%` and `.format()` end here.
import { RenderError } from "../errors";
import { reserveText } from "./budget";
import { floatDigits } from "./digits";
import { absolute, isNegative, reserveDigits, toFloat } from "./numbers";
import { str } from "./print";
import { pad, sliceText, textLength } from "./text";
import { cannot, numberOf, textOf, type Value } from "./values";

export interface Spec {
  fill: string;
  /** Empty, or one of `<>^=`. */
  align: string;
  sign: string;
  alternate: boolean;
  width: number;
  grouping: string;
  precision?: number;
  type: string;
}

const SPEC = /^(?:(.)?([<>=^]))?([-+ ])?(#)?(0)?(\d*)([,_])?(?:\.(\d+))?(.)?$/su;
const RADIXES = new Map(Object.entries({ b: 2, o: 8, x: 16, X: 16 }));

export function badFormat(): RenderError {
  return new RenderError("A format string is malformed or does not fit its values");
}

export function character(code: bigint): string {
  if (code < 0n || code > 0x10ffffn) throw badFormat();
  return String.fromCodePoint(Number(code));
}

/** Python's `format(value, written)`. */
export function formatValue(value: Value, written: string): string {
  if (written === "") return str(value);
  const match = written.length < 100 && SPEC.exec(written);
  if (!match) throw badFormat();
  const [, fill, align = "", sign = "", alternate, zero, width, grouping = "", precision, type = ""] = match;
  const number = numberOf(value);
  const spec: Spec = {
    fill: fill ?? zero ?? " ",
    align: align || (zero && number !== undefined ? "=" : ""),
    sign,
    alternate: !!alternate,
    width: Number(width),
    grouping,
    precision: precision === undefined ? undefined : Number(precision),
    type,
  };
  if (number !== undefined) return formatChecked(number, spec);
  const text = textOf(value);
  if (text === undefined) throw cannot("apply a format to", value);
  if (sign || alternate || grouping || align === "=" || !"s".includes(type)) throw badFormat();
  return formatText(text, spec);
}

function formatChecked(number: bigint | number, spec: Spec): string {
  const { type, grouping } = spec;
  if ((grouping && /[cn]/.test(type)) || (grouping === "," && RADIXES.has(type))) throw badFormat();
  if (typeof number === "bigint" && /^[bcdnoxX]?$/.test(type)) {
    if (spec.precision !== undefined || (type === "c" && (spec.sign || spec.alternate))) throw badFormat();
    return type === "c" ? layOut("", character(number), spec) : formatInt(number, spec);
  }
  if (!/^[eEfFgGn%]?$/.test(type)) throw badFormat();
  return formatFloat(toFloat(number), spec);
}

export function formatText(text: string, { precision, width, align, fill }: Spec): string {
  return pad(precision === undefined ? text : sliceText(text, 0, precision), width, align || "<", fill);
}

/** Here the precision is the least number of digits. */
export function formatInt(value: bigint, spec: Spec): string {
  const radix = RADIXES.get(spec.type);
  reserveDigits(spec.precision ?? 0);
  const digits = absolute(value)
    .toString(radix)
    .padStart(spec.precision ?? 0, "0");
  const prefix = signOf(value, spec) + (radix && spec.alternate ? `0${spec.type}` : "");
  const text = grouped(digits, radix ? 4 : 3, prefix.length, spec);
  return layOut(prefix, spec.type === "X" ? text.toUpperCase() : text, spec);
}

export function formatFloat(value: number, spec: Spec): string {
  const { type, precision, alternate } = spec;
  const text =
    type === "%"
      ? `${floatDigits(value * 100, "f", precision, alternate)}%`
      : floatDigits(value, type.toLowerCase().replace("n", "g"), precision, alternate);
  const rest = text.replace(/^\d+/, "");
  const sign = signOf(value, spec);
  const whole = text.slice(0, -rest.length || undefined);
  const body = (whole && grouped(whole, 3, sign.length + rest.length, spec)) + rest;
  return layOut(sign, /[EFG]/.test(type) ? body.toUpperCase() : body, spec);
}

function signOf(value: bigint | number, { sign }: Spec): string {
  return isNegative(value) ? "-" : sign.replace("-", "");
}

/** Zeros that pad are grouped too. `taken` is the width of what stands around the digits. */
function grouped(
  digits: string,
  size: number,
  taken: number,
  { grouping, fill, align, width }: Spec,
): string {
  if (!grouping) return digits;
  reserveText(width);
  const room = fill === "0" && align === "=" ? width - taken : 0;
  const padded = digits.padStart(room - Math.floor((room - 1) / (size + 1)), "0");
  const groups: string[] = [];
  for (let end = padded.length; end > 0; end -= size) groups.push(padded.slice(Math.max(0, end - size), end));
  return groups.reverse().join(grouping);
}

function layOut(prefix: string, body: string, { align, width, fill }: Spec): string {
  if (align === "=") return prefix + pad(body, width - textLength(prefix), ">", fill);
  return pad(prefix + body, width, align || ">", fill);
}
