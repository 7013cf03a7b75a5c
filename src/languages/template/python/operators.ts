// Arithmetic, and what the same signs do to text and lists.
import { RenderError, unsupported } from "../errors";
import type { Arithmetic } from "../syntax/tree";
import { repeatText, reserveItems } from "./budget";
import {
  absolute,
  boundedInt,
  finite,
  fraction,
  isNegative,
  quotient,
  reserveDigits,
  toFloat,
} from "./numbers";
import { formatPercent } from "./percent";
import { escapeHtml, textLike } from "./print";
import { cannot, Markup, numberOf, requireCount, Sequence, textOf, type Value } from "./values";

export function calculate(operator: Arithmetic, a: Value, b: Value): Value {
  const [x, y] = [numberOf(a), numberOf(b)];
  if (x !== undefined && y !== undefined) {
    if (operator === "**" ? x == 0 && y < 0 : y == 0 && /[/%]/.test(operator))
      throw new RenderError("Division by zero");
    if (typeof x === "bigint" && typeof y === "bigint") return calculateInts(operator, x, y);
    return calculateFloats(operator, toFloat(x), toFloat(y));
  }
  if (operator === "%" && (typeof a === "string" || a instanceof Markup)) return formatPercent(a, b);
  let result: Value | undefined;
  if (operator === "+") result = append(a, b);
  if (operator === "*") result = x === undefined ? repeat(a, b) : repeat(b, a);
  if (result !== undefined) return result;
  if (operator === "-" && [a, b].some((side) => side instanceof Sequence && side.isView)) {
    throw unsupported("The difference of a mapping's keys");
  }
  throw cannot(`apply ${operator} to`, a, b);
}

function calculateInts(operator: Arithmetic, x: bigint, y: bigint): Value {
  switch (operator) {
    case "+":
      return boundedInt(x + y);
    case "-":
      return boundedInt(x - y);
    case "*":
      return boundedInt(x * y);
    case "/":
      return finite(quotient(absolute(x), absolute(y))) * (x < 0n === y < 0n ? 1 : -1);
    case "%":
      return ((x % y) + y) % y;
    case "//":
      return (x - (((x % y) + y) % y)) / y;
    case "**":
      if (y < 0n) return power(toFloat(x), toFloat(y));
      if (absolute(x) <= 1n) return x ** (y === 0n ? 0n : 2n - (y % 2n));
      reserveDigits((absolute(x).toString(2).length - 1) * Math.log10(2) * Number(y));
      return boundedInt(x ** y);
  }
}

function calculateFloats(operator: Arithmetic, x: number, y: number): number {
  const rest = x % y;
  const wraps = rest !== 0 && rest < 0 !== y < 0;
  switch (operator) {
    case "+":
      return x + y;
    case "-":
      return x - y;
    case "*":
      return x * y;
    case "/":
      return x / y;
    case "%":
      return rest === 0 ? (y < 0 ? -0 : 0) : wraps ? rest + y : rest;
    case "//": {
      const whole = Math.round((x - rest) / y) - Number(wraps);
      return whole === 0 ? (isNegative(x / y) ? -0 : 0) : whole;
    }
    case "**":
      return power(x, y);
  }
}

function power(x: number, y: number): number {
  if (!Number.isFinite(x) || !Number.isFinite(y)) return x ** y;
  if (x < 0 && !Number.isInteger(y)) throw unsupported("A complex number");
  if (x === 0 || !Number.isInteger(y) || Math.abs(y) > 30) return finite(x ** y);
  // JavaScript's power can be off in the last digit, which would show: 10 ** -5 must be 1e-05.
  const [top = 1n, bottom = 1n] = fraction(x).map((part) => part ** BigInt(Math.abs(y)));
  return finite(y < 0 ? quotient(bottom, top) : quotient(top, bottom)) * Math.sign(x) ** y;
}

function isPlainSequence(value: Value): value is Sequence {
  return value instanceof Sequence && (value.type === "list" || value.type === "tuple");
}

function append(a: Value, b: Value): Value | undefined {
  if (typeof a === "string" && typeof b === "string") return a + b;
  if (textOf(a) !== undefined && textOf(b) !== undefined) return new Markup(escapeHtml(a) + escapeHtml(b));
  if (!isPlainSequence(a) || !isPlainSequence(b) || a.type !== b.type) return undefined;
  reserveItems(a.items.length + b.items.length);
  return new Sequence(a.type, a.items.concat(b.items));
}

function repeat(value: Value, times: Value): Value | undefined {
  const text = textOf(value);
  if (text !== undefined) return textLike(value, repeatText(text, requireCount(times)));
  if (!isPlainSequence(value)) return undefined;
  const { type, items } = value;
  const length = Math.max(0, requireCount(times)) * items.length || 0;
  reserveItems(length);
  return new Sequence(
    type,
    Array.from({ length }, (_, index) => items[index % items.length] ?? null),
  );
}

export function applySign(sign: "negative" | "positive", value: Value): Value {
  const number = numberOf(value);
  if (number === undefined) throw cannot("put a sign before", value);
  return sign === "negative" ? -number : number;
}
