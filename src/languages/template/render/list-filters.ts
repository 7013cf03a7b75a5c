// The filters that go through the items of a value.
import { RenderError } from "../errors";
import { getItem } from "../python/access";
import { collect, joinText, reserveItems } from "../python/budget";
import { equal, order, sorted } from "../python/compare";
import { calculate } from "../python/operators";
import { escapeHtml, str } from "../python/print";
import { split } from "../python/search";
import { itemAt, length, slice } from "../python/sequences";
import { takes, type Operation } from "../python/signature";
import { join } from "../python/text-methods";
import {
  cannot,
  charge,
  Dict,
  isTrue,
  iterate,
  list,
  Markup,
  requireCount,
  Stream,
  textOf,
  tuple,
  Undefined,
  type Value,
} from "../python/values";

type Getter = (item: Value) => Value;

const EMPTY = new Undefined("The list is empty");

/** Follows a path such as "user.roles.0" into an item. */
export function getter(path: Value, otherwise: Value = null): Getter {
  const text = textOf(path);
  const keys =
    text === undefined
      ? path === null
        ? []
        : [path]
      : split(text, ".").map((key) => (/^\d{1,18}$/.test(key) ? BigInt(key) : key));
  return (item) =>
    keys.reduce((value, key) => {
      const found = getItem(value, key);
      return found instanceof Undefined && otherwise !== null ? otherwise : found;
    }, item);
}

function sortKey(path: Value, caseSensitive: Value): Getter {
  const get = getter(path);
  return (item) => {
    const key = charge(get(item));
    return isTrue(caseSensitive) ? key : (textOf(key)?.toLowerCase() ?? key);
  };
}

function extreme(sign: 1 | -1): Operation {
  return takes("case_sensitive? attribute?", (value, caseSensitive = false, path = null) => {
    const keyOf = sortKey(path, caseSensitive);
    const keyed = collect(iterate(value)).map((item) => ({ item, key: keyOf(item) }));
    return keyed.length === 0
      ? EMPTY
      : keyed.reduce((best, next) => (order(next.key, best.key) * sign > 0 ? next : best)).item;
  });
}

function sort(
  value: Value,
  reverse: Value = false,
  caseSensitive: Value = false,
  paths: Value = null,
): Value {
  const text = textOf(paths);
  const keys = (text === undefined ? [paths] : split(text, ",")).map((path) => sortKey(path, caseSensitive));
  return list(
    sorted(iterate(value), (item) => list(keys.map((keyOf) => keyOf(item))), requireCount(reverse) !== 0),
  );
}

function pairsOf(value: Value): Value[] {
  if (!(value instanceof Dict)) throw cannot("take pairs from", value);
  return value.entries().map(([key, item]) => tuple([key, item]));
}

function dictsort(
  value: Value,
  caseSensitive: Value = false,
  by: Value = "key",
  reverse: Value = false,
): Value {
  if (!equal(by, "key") && !equal(by, "value")) throw new RenderError('dictsort sorts by "key" or "value"');
  return list(
    sorted(pairsOf(value), sortKey(equal(by, "key") ? 0n : 1n, caseSensitive), requireCount(reverse) !== 0),
  );
}

function* items(value: Value): Generator<Value> {
  if (!(value instanceof Undefined)) yield* pairsOf(value);
}

function* unique(value: Value, keyOf: Getter): Generator<Value> {
  const seen = new Dict();
  for (const item of iterate(value)) {
    const before = seen.size;
    seen.set(keyOf(item), null);
    if (seen.size > before) yield item;
  }
}

function* batch(value: Value, size: Value, filler: Value): Generator<Value> {
  let row: Value[] = [];
  for (const item of iterate(value)) {
    if (equal(BigInt(row.length), size)) {
      yield list(row);
      row = [];
    }
    row.push(item);
  }
  if (row.length === 0) return;
  const missing = filler === null ? 0 : Math.max(0, requireCount(size) - row.length);
  reserveItems(row.length + missing);
  yield list(row.concat(Array<Value>(missing).fill(filler)));
}

function joinItems(all: Value[], separator: Value, autoescape: boolean): Value {
  const isSafe = autoescape && (separator instanceof Markup || all.some((item) => item instanceof Markup));
  return isSafe ? join(new Markup(escapeHtml(separator)), all) : joinText(all, str(separator), str);
}

export const LIST_FILTERS: Record<string, Operation> = {
  batch: takes(
    "linecount fill_with?",
    (value, size, filler = null) => new Stream(batch(value, size, filler)),
  ),
  dictsort: takes("case_sensitive? by? reverse?", dictsort),
  first: takes("", (value) => {
    const [first = EMPTY] = iterate(value);
    return first;
  }),
  items: takes("", (value) => new Stream(items(value))),
  join: (value, call) =>
    takes("d? attribute?", (_, separator = "", path = null) =>
      joinItems(collect(iterate(value)).map(getter(path)), separator, call.autoescape),
    )(value, call),
  last: takes("", (value) => {
    if (length(value) === 0) return EMPTY;
    return (textOf(value) === undefined ? collect(iterate(value)).at(-1) : itemAt(value, -1n)) ?? null;
  }),
  list: takes("", (value) => list(collect(iterate(value)))),
  max: extreme(1),
  min: extreme(-1),
  reverse: takes("", (value) => {
    if (textOf(value) !== undefined) return slice(value, null, null, -1n);
    const reversed = collect(iterate(value)).reverse();
    return value instanceof Stream ? list(reversed) : new Stream(reversed.values());
  }),
  sort: takes("reverse? case_sensitive? attribute?", sort),
  sum: takes("attribute? start?", (value, path = null, start = 0n) => {
    if (textOf(start) !== undefined) throw cannot("start a sum with", start);
    return collect(iterate(value))
      .map(getter(path))
      .reduce((total, item) => charge(calculate("+", total, item)), start);
  }),
  unique: takes(
    "case_sensitive? attribute?",
    (value, caseSensitive = false, path = null) => new Stream(unique(value, sortKey(path, caseSensitive))),
  ),
};
