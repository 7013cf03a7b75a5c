// Python's values. An int is a bigint and a float is a number. A template can reach nothing but these.
import { RenderError } from "../errors";
import { MAX_DIGITS } from "../limits";
import { joinText, reserveItems, reserveText, spend, STEP } from "./budget";

export type Value =
  | null
  | boolean
  | bigint
  | number
  | string
  | Markup
  | Sequence
  | Dict
  | Stream
  | Namespace
  | Callable
  | Undefined;

/** Text that is safe from autoescaping. */
export class Markup {
  readonly type = "Markup";
  constructor(readonly text: string) {}
}

export class Sequence {
  constructor(
    readonly type: "list" | "tuple" | "range" | "dict_keys" | "dict_values" | "dict_items",
    readonly items: Value[],
    /** A range's start, stop and step. */
    readonly bounds?: [bigint, bigint, bigint],
  ) {}

  /** The views of a dict cannot be indexed. */
  get isView(): boolean {
    return this.type.startsWith("dict_");
  }
}

export const list = (items: Value[]): Sequence => new Sequence("list", items);
export const tuple = (items: Value[]): Sequence => new Sequence("tuple", items);

export class Dict {
  readonly type = "dict";
  private readonly byHash = new Map<string, [Value, Value]>();

  constructor(entries: Iterable<[Value, Value]> = []) {
    for (const [key, value] of entries) this.set(key, value);
  }

  get size(): number {
    return this.byHash.size;
  }

  get(key: Value): Value | undefined {
    return this.byHash.get(hash(key))?.[1];
  }

  set(key: Value, value: Value): void {
    const hashed = hash(key);
    const entry = this.byHash.get(hashed);
    if (entry) entry[1] = value;
    else this.byHash.set(hashed, [key, value]);
  }

  delete(key: Value): void {
    this.byHash.delete(hash(key));
  }

  entries(): [Value, Value][] {
    reserveItems(this.size);
    return [...this.byHash.values()];
  }
}

/** What `map`, `select` and the like give: computed on demand, read once, always true, of no length. */
export class Stream {
  readonly type = "generator";
  constructor(readonly iterator: Iterator<Value>) {}
}

export class Namespace {
  readonly type = "Namespace";
  constructor(readonly attributes: Dict) {}
}

export interface Call {
  positional: Value[];
  named: ReadonlyMap<string, Value>;
  autoescape: boolean;
}

export class Callable {
  readonly type = "function";
  constructor(readonly call: (call: Call) => Value) {}
}

/** Prints as nothing, is false and empty, and fails at anything else. */
export class Undefined {
  readonly type = "Undefined";
  constructor(readonly why: string) {}
}

export function typeName(value: Value): string {
  if (typeof value === "object") return value?.type ?? "None";
  return typeof value === "string"
    ? "str"
    : typeof value === "bigint"
      ? "int"
      : typeof value === "number"
        ? "float"
        : "bool";
}

/** The error for values that do not suit an operation. If one is unset, that is the cause. */
export function cannot(operation: string, ...values: Value[]): RenderError {
  const unset = values.find((value) => value instanceof Undefined);
  return new RenderError(unset?.why ?? `Cannot ${operation} ${values.map(typeName).join(" and ")}`);
}

export function textOf(value: Value): string | undefined {
  return typeof value === "string" ? value : value instanceof Markup ? value.text : undefined;
}

/** A bool is an int. */
export function numberOf(value: Value): bigint | number | undefined {
  if (typeof value === "boolean") return BigInt(value);
  return typeof value === "bigint" || typeof value === "number" ? value : undefined;
}

export function requireText(value: Value): string {
  const text = textOf(value);
  if (text === undefined) throw cannot("take text from", value);
  return text;
}

export function requireInt(value: Value): bigint {
  const number = numberOf(value);
  if (typeof number !== "bigint") throw cannot("take a whole number from", value);
  return number;
}

/** An int as a count or an index. */
export function requireCount(value: Value): number {
  return Number(requireInt(value));
}

export function isTrue(value: Value): boolean {
  if (typeof value !== "object" || value === null) return !!value || Number.isNaN(value);
  if (value instanceof Markup) return value.text !== "";
  if (value instanceof Sequence) return value.items.length > 0;
  return value instanceof Dict ? value.size > 0 : !(value instanceof Undefined);
}

export function isIterable(value: Value): boolean {
  return (
    textOf(value) !== undefined || [Sequence, Dict, Stream, Undefined].some((type) => value instanceof type)
  );
}

export function iterate(value: Value): Iterable<Value> {
  if (value instanceof Sequence) return value.items;
  if (value instanceof Dict) return value.entries().map(([key]) => key);
  if (value instanceof Undefined) return [];
  // Without `return`, so that a reader which stops early leaves the rest for the next one.
  if (value instanceof Stream) return { [Symbol.iterator]: () => ({ next: () => value.iterator.next() }) };
  const text = textOf(value);
  if (text === undefined) throw cannot("take items from", value);
  return text;
}

/** Pays for one pass over a value. Whatever is linear in its inputs needs no other check. */
export function charge<T extends Value>(value: T): T {
  if (value instanceof Sequence) reserveItems(value.items.length);
  else if (typeof value === "bigint" && BigInt.asIntN(64, value) !== value) spend(MAX_DIGITS);
  else reserveText(textOf(value)?.length ?? 0);
  return value;
}

/** Equal for keys that Python takes as the same, such as 1, 1.0 and true. */
function hash(key: Value): string {
  const text = textOf(key);
  spend(STEP + (text?.length ?? 0));
  if (text !== undefined) return `${text.length}"${text}`;
  const number = numberOf(key);
  if (number !== undefined) return String(Number.isInteger(number) ? BigInt(number) : number);
  if (key instanceof Sequence && (key.type === "tuple" || key.type === "range")) {
    return `${key.type}(${joinText(key.items, ",", hash)})`;
  }
  if (key instanceof Sequence || key instanceof Dict) throw cannot("make a key of", key);
  return typeName(key);
}
