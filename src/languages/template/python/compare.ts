// Equality, order and membership.
import type { Comparison } from "../syntax/tree";
import { collect, spend, STEP } from "./budget";
import { findText } from "./search";
import {
  cannot,
  Dict,
  iterate,
  numberOf,
  requireText,
  Sequence,
  textOf,
  Undefined,
  type Value,
} from "./values";

export function equal(a: Value, b: Value): boolean {
  const text = textOf(a);
  spend(STEP + (text?.length ?? 0));
  if (text !== undefined) return text === textOf(b);
  const number = numberOf(a);
  // Loose equality compares a bigint with a number exactly.
  if (number !== undefined) return number == numberOf(b);
  if (a instanceof Sequence && b instanceof Sequence && a.type === b.type && a.type !== "dict_values") {
    const same = (item: Value, index: number): boolean =>
      a.isView ? contains(b, item) : equal(item, b.items[index] ?? null);
    return a.items.length === b.items.length && a.items.every(same);
  }
  if (a instanceof Dict && b instanceof Dict) {
    return (
      a.size === b.size &&
      a.entries().every(([key, value]) => contains(b, key) && equal(value, b.get(key) ?? null))
    );
  }
  return a === b || (a instanceof Undefined && b instanceof Undefined);
}

/** By code point, where JavaScript would put an emoji before U+E000. */
function orderText(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  spend(index);
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** Negative, zero or positive; NaN if a float is. */
export function order(a: Value, b: Value): number {
  spend(STEP);
  const [x, y] = [numberOf(a), numberOf(b)];
  if (x !== undefined && y !== undefined) return x < y ? -1 : x > y ? 1 : x == y ? 0 : NaN;
  const [s, t] = [textOf(a), textOf(b)];
  if (s !== undefined && t !== undefined) return orderText(s, t);
  if (
    a instanceof Sequence &&
    b instanceof Sequence &&
    a.type === b.type &&
    ["list", "tuple"].includes(a.type)
  ) {
    for (const [index, item] of a.items.entries()) {
      const other = b.items[index];
      if (other === undefined) break;
      if (!equal(item, other)) return order(item, other);
    }
    return a.items.length - b.items.length;
  }
  throw cannot("compare", a, b);
}

function contains(container: Value, wanted: Value): boolean {
  const text = textOf(container);
  if (text !== undefined) return findText(text, requireText(wanted)) >= 0;
  if (container instanceof Dict) return container.get(wanted) !== undefined;
  for (const item of iterate(container)) if (equal(item, wanted)) return true;
  return false;
}

export const COMPARISONS: Record<Comparison, (a: Value, b: Value) => boolean> = {
  "==": equal,
  "!=": (a, b) => !equal(a, b),
  "<": (a, b) => order(a, b) < 0,
  "<=": (a, b) => order(a, b) <= 0,
  ">": (a, b) => order(a, b) > 0,
  ">=": (a, b) => order(a, b) >= 0,
  in: (a, b) => contains(b, a),
  "not in": (a, b) => !contains(b, a),
};

/** Stable in both directions. */
export function sorted<T>(items: Iterable<T>, keyOf: (item: T) => Value, reverse = false): T[] {
  return collect(items)
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => (reverse ? order(b.key, a.key) : order(a.key, b.key)))
    .map(({ item }) => item);
}
