// Lengths, indexes and slices.
import { RenderError } from "../errors";
import { collect, reserveItems } from "./budget";
import { textLike } from "./print";
import { sliceText, textLength } from "./text";
import {
  cannot,
  Dict,
  iterate,
  numberOf,
  requireCount,
  Sequence,
  textOf,
  Undefined,
  type Value,
} from "./values";

export function length(value: Value): number {
  const text = textOf(value);
  if (text !== undefined) return textLength(text);
  if (value instanceof Sequence) return value.items.length;
  if (value instanceof Dict) return value.size;
  if (value instanceof Undefined) return 0;
  throw cannot("take the length of", value);
}

export function isIndexable(value: Value): boolean {
  return value instanceof Sequence ? !value.isView : textOf(value) !== undefined;
}

/** `value[key]`, or undefined if Python would find nothing. */
export function itemAt(value: Value, key: Value): Value | undefined {
  if (value instanceof Dict) {
    return key instanceof Dict || (key instanceof Sequence && key.type !== "tuple")
      ? undefined
      : value.get(key);
  }
  const written = numberOf(key);
  if (typeof written !== "bigint" || !isIndexable(value)) return undefined;
  const index = Number(written) + (written < 0n ? length(value) : 0);
  if (value instanceof Sequence) return value.items[index];
  const found = index < 0 ? "" : sliceText(textOf(value) ?? "", index, index + 1);
  return found ? textLike(value, found) : undefined;
}

export function range(start: bigint, stop: bigint, step: bigint): Sequence {
  if (step === 0n) throw new RenderError("A step cannot be zero");
  const count = Math.max(0, Number((stop - start + step - (step < 0n ? -1n : 1n)) / step));
  // A long number weighs as much as many short ones.
  reserveItems(count * Math.ceil(`${start}${stop}`.length / 40));
  return new Sequence(
    "range",
    Array.from({ length: count }, (_, index) => start + BigInt(index) * step),
    [start, stop, step],
  );
}

export function slice(value: Value, start: Value, stop: Value, stride: Value = null): Value {
  if (!isIndexable(value)) throw cannot("slice", value);
  const step = stride === null ? 1 : requireCount(stride);
  if (step === 0) throw new RenderError("A step cannot be zero");
  const size = length(value);
  const [low, high] = step > 0 ? [0, size] : [-1, size - 1];
  const clamp = (bound: Value, otherwise: number): number => {
    if (bound === null) return otherwise;
    const index = requireCount(bound);
    return Math.min(high, Math.max(low, index < 0 ? index + size : index));
  };
  const [from, to] =
    step > 0 ? [clamp(start, low), clamp(stop, high)] : [clamp(start, high), clamp(stop, low)];
  const pick = <T>(items: T[]): T[] => {
    const count = Math.max(0, Math.ceil((to - from) / step));
    return Array.from({ length: count }, (_, index) => items[from + index * step] as T);
  };
  if (!(value instanceof Sequence)) {
    const text = textOf(value) ?? "";
    return textLike(value, step === 1 ? sliceText(text, from, to) : pick(collect(text)).join(""));
  }
  if (!value.bounds) return new Sequence(value.type, pick(value.items));
  const [first, , gap] = value.bounds;
  return range(first + BigInt(from) * gap, first + BigInt(to) * gap, gap * BigInt(step));
}

/** The items of a value that must have exactly so many. */
export function unpack(value: Value, count: number): Value[] {
  const items = collect(iterate(value));
  if (items.length !== count)
    throw new RenderError(`Expected ${count} values to unpack but found ${items.length}`);
  return items;
}

export function unpackPair(value: Value): [Value, Value] {
  return unpack(value, 2) as [Value, Value];
}
