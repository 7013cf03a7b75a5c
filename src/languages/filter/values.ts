// How an attribute's value meets a literal. Mistral leaves this open; docs/filters.md lists our choices.
import { likeTest, regexpTest, type TextTest } from "./patterns";
import type { Literal, Operator } from "./tree";

export const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export type ValueTest = (value: unknown) => boolean;

/** The number inside a wrapper, such as the `Float` that templates use. NaN for any other object. */
function unwrapped(value: object | null): number {
  const inner: unknown = typeof value?.valueOf === "function" ? value.valueOf() : undefined;
  return typeof inner === "number" ? inner : NaN;
}

/** A whole number too large for a double stays exact. What is no number gives NaN, which compares false. */
function numberOf(value: unknown): number | bigint {
  if (typeof value === "number" || typeof value === "bigint") return value;
  if (typeof value === "object") return unwrapped(value);
  if (typeof value !== "string" || !NUMBER.test(value)) return NaN;
  return /^-?\d{16,20}$/.test(value) ? BigInt(value) : Number(value);
}

/** A scalar as text. Nothing for a map, a list or a missing value. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === "string" || value === undefined) return value;
  if (typeof value !== "object") return String(value);
  const number = unwrapped(value);
  return Number.isNaN(number) ? undefined : String(number);
}

function onText(test: TextTest): ValueTest {
  return (value) => {
    const text = textOf(value);
    return text !== undefined && test(text);
  };
}

/** The literal decides: a number compares numbers, anything else compares text. */
function ordered(literal: Literal, holds: <T>(value: T, bound: T) => boolean): ValueTest {
  if (literal.type !== "number") return onText((text) => holds(text, literal.text));
  const bound = numberOf(literal.text);
  return (value) => holds(numberOf(value), bound);
}

const atLeast = (literal: Literal): ValueTest => ordered(literal, (value, bound) => value >= bound);
const atMost = (literal: Literal): ValueTest => ordered(literal, (value, bound) => value <= bound);

/** One spelling for each number, so that a set can hold doubles and big integers alike. */
function exact(number: number | bigint): number | bigint {
  return Number.isSafeInteger(Number(number))
    ? Number(number)
    : Number.isInteger(number)
      ? BigInt(number)
      : number;
}

function oneOf(literals: Literal[]): ValueTest {
  const texts = new Set<string | undefined>();
  const numbers = new Set<number | bigint>();
  for (const { type, text } of literals) {
    if (type === "number") numbers.add(exact(numberOf(text)));
    else texts.add(text);
  }
  if (numbers.size === 0) return (value) => texts.has(textOf(value));
  return (value) => texts.has(textOf(value)) || numbers.has(exact(numberOf(value)));
}

function scalarTest(operator: Exclude<Operator, "EXISTS">, literals: Literal[]): ValueTest {
  const first = literals[0]!;
  switch (operator) {
    case "=":
    case "IN":
      return oneOf(literals);
    case "<":
      return ordered(first, (value, bound) => value < bound);
    case ">":
      return ordered(first, (value, bound) => value > bound);
    case "<=":
      return atMost(first);
    case ">=":
      return atLeast(first);
    case "BETWEEN": {
      const [low, high] = [atLeast(first), atMost(literals[1]!)];
      return (value) => low(value) && high(value);
    }
    case "CONTAINS":
      return onText((text) => text.includes(first.text));
    case "LIKE":
      return onText(likeTest(first.text));
    case "ILIKE": {
      const like = likeTest(first.text.toLowerCase());
      return onText((text) => like(text.toLowerCase()));
    }
    case "REGEXP":
      return onText(regexpTest(first.text));
  }
}

/** False for a missing value. A list passes if one of its elements does. */
export function valueTest(operator: Operator, literals: Literal[]): ValueTest {
  if (operator === "EXISTS") return (value) => value != null;
  const test = scalarTest(operator, literals);
  return (value) => (Array.isArray(value) ? value.some(test) : test(value));
}
