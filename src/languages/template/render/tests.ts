// What may follow `is`.
import { FILTER_NAMES } from "../names";
import { COMPARISONS, equal } from "../python/compare";
import { calculate } from "../python/operators";
import { str } from "../python/print";
import { isIndexable } from "../python/sequences";
import { table, takes, type Operation } from "../python/signature";
import { isLower, isUpper } from "../python/text";
import {
  Callable,
  Dict,
  isIterable,
  Markup,
  numberOf,
  textOf,
  Undefined,
  type Value,
} from "../python/values";
import type { Comparison } from "../syntax/tree";

const is = (test: (value: Value) => boolean): Operation => takes("", test);

function comparison(operator: Comparison, ...names: string[]): Record<string, Operation> {
  return Object.fromEntries([operator, ...names].map((name) => [name, takes("_", COMPARISONS[operator])]));
}

export const TESTS: ReadonlyMap<string, Operation> = table({
  ...comparison("==", "eq", "equalto"),
  ...comparison("!=", "ne"),
  ...comparison("<", "lt", "lessthan"),
  ...comparison("<=", "le"),
  ...comparison(">", "gt", "greaterthan"),
  ...comparison(">=", "ge"),
  boolean: is((value) => typeof value === "boolean"),
  callable: is((value) => value instanceof Callable || value instanceof Undefined),
  defined: is((value) => !(value instanceof Undefined)),
  divisibleby: takes("num", (value, divisor) => equal(calculate("%", value, divisor), 0n)),
  escaped: is((value) => value instanceof Markup),
  even: is((value) => equal(calculate("%", value, 2n), 0n)),
  false: is((value) => value === false),
  filter: is((value) => FILTER_NAMES.has(textOf(value) ?? "")),
  float: is((value) => typeof value === "number"),
  in: takes("seq", COMPARISONS.in),
  integer: is((value) => typeof value === "bigint"),
  iterable: is(isIterable),
  lower: is((value) => isLower(str(value))),
  mapping: is((value) => value instanceof Dict),
  none: is((value) => value === null),
  number: is((value) => numberOf(value) !== undefined),
  odd: is((value) => equal(calculate("%", value, 2n), 1n)),
  sameas: takes("other", (value, other) => value === other),
  sequence: is((value) => isIndexable(value) || value instanceof Dict || value instanceof Undefined),
  string: is((value) => textOf(value) !== undefined),
  test: is((value) => TESTS.has(textOf(value) ?? "")),
  true: is((value) => value === true),
  undefined: is((value) => value instanceof Undefined),
  upper: is((value) => isUpper(str(value))),
});
