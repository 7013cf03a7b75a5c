// `value.name` and `value[key]`. Jinja2 tries both for either, in a different order.
import { unsupported } from "../errors";
import { formatBraces } from "./braces";
import { DICT_METHODS, LIST_METHODS, TUPLE_METHODS } from "./collection-methods";
import { itemAt } from "./sequences";
import type { Operation } from "./signature";
import { TEXT_METHODS } from "./text-methods";
import {
  Callable,
  cannot,
  charge,
  Dict,
  Namespace,
  numberOf,
  Sequence,
  textOf,
  typeName,
  Undefined,
  type Value,
} from "./values";

const NUMBER_ATTRIBUTES =
  /^(real|imag|numerator|denominator|conjugate|hex|is_integer|as_integer_ratio|bit_(length|count)|(to|from)_bytes)$/;

function bind<Self extends Value>(self: Self, method: Operation<Self> | undefined): Callable | undefined {
  return method && new Callable((call) => method(charge(self), call));
}

function ownAttribute(value: Value, name: string): Value | undefined {
  if (value instanceof Dict) return bind(value, DICT_METHODS.get(name));
  if (value instanceof Namespace) return name.startsWith("_") ? undefined : value.attributes.get(name);
  if (value instanceof Sequence) {
    if (value.bounds && /^(start|stop|step)$/.test(name))
      return value.bounds[["start", "stop", "step"].indexOf(name)];
    return value.isView
      ? undefined
      : bind(value, (value.type === "list" ? LIST_METHODS : TUPLE_METHODS).get(name));
  }
  if (textOf(value) !== undefined) {
    if (name === "format")
      return new Callable((call) => formatBraces(value, call, { getAttribute, getItem }));
    return bind(value, TEXT_METHODS.get(name));
  }
  if (numberOf(value) !== undefined && NUMBER_ATTRIBUTES.test(name))
    throw unsupported(`A number's "${name}"`);
  return undefined;
}

export function getAttribute(value: Value, name: string): Value {
  // An unset value has a class too, which the sandbox hides like any other.
  if (value instanceof Undefined && name !== "__class__") throw cannot("look into", value);
  const own = ownAttribute(value, name);
  const found = own === undefined ? itemAt(value, name) : own;
  return found === undefined ? new Undefined(`This ${typeName(value)} has no such attribute`) : found;
}

export function getItem(value: Value, key: Value): Value {
  if (value instanceof Undefined) throw cannot("look into", value);
  const item = itemAt(charge(value), key);
  const name = textOf(key);
  const found = item === undefined && name !== undefined ? ownAttribute(value, name) : item;
  return found === undefined ? new Undefined(`This ${typeName(value)} has no such item`) : found;
}
