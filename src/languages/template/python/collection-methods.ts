// The methods of `list`, `tuple` and `dict`. Those that change one change the render's own copy.
import { RenderError } from "../errors";
import { collect, reserveItems } from "./budget";
import { equal } from "./compare";
import { unpackPair } from "./sequences";
import { table, takes, type Operation } from "./signature";
import {
  Dict,
  iterate,
  list,
  requireCount,
  Sequence,
  tuple,
  Undefined,
  cannot,
  type Call,
  type Value,
} from "./values";

function found(value: Value | undefined): Value {
  if (value === undefined) throw new RenderError("There is no such item");
  return value;
}

function extend({ items }: Sequence, more: Value[]): null {
  reserveItems(items.length + more.length);
  for (const item of more) items.push(item);
  return null;
}

const reading: Record<string, Operation<Sequence>> = {
  count: takes("_", ({ items }, wanted) => BigInt(items.filter((item) => equal(item, wanted)).length)),
  index: takes("_", ({ items }, wanted) => {
    const index = items.findIndex((item) => equal(item, wanted));
    return found(index < 0 ? undefined : BigInt(index));
  }),
};

export const TUPLE_METHODS = table(reading);

export const LIST_METHODS = table<Sequence>(
  {
    ...reading,
    append: takes("_", (self, item) => extend(self, [item])),
    copy: takes("", ({ items }) => list([...items])),
    extend: takes("_", (self, more) => extend(self, collect(iterate(more)))),
    pop: takes("_?", ({ items }, written = -1n) => {
      const index = requireCount(written);
      return found(index < -items.length ? undefined : items.splice(index, 1)[0]);
    }),
  },
  "clear insert remove reverse sort",
);

/** What `dict(…)` makes of its arguments: a mapping or pairs, and then the named ones. */
export function dictFrom({ positional, named }: Call): Dict {
  const [source = list([]), extra] = positional;
  if (extra !== undefined || source instanceof Undefined) throw cannot("make one mapping of", ...positional);
  return new Dict([
    ...(source instanceof Dict ? source.entries() : collect(iterate(source)).map(unpackPair)),
    ...named,
  ]);
}

function valueOr(dict: Dict, key: Value, otherwise: Value | undefined): Value {
  const value = dict.get(key);
  return found(value === undefined ? otherwise : value);
}

export const DICT_METHODS = table<Dict>(
  {
    copy: takes("", (self) => new Dict(self.entries())),
    get: takes("_ _?", (self, key, otherwise = null) => valueOr(self, key, otherwise)),
    items: takes(
      "",
      (self) =>
        new Sequence(
          "dict_items",
          self.entries().map(([key, value]) => tuple([key, value])),
        ),
    ),
    keys: takes("", (self) => new Sequence("dict_keys", collect(iterate(self)))),
    pop: takes("_ _?", (self, key, otherwise?: Value) => {
      const value = valueOr(self, key, otherwise);
      self.delete(key);
      return value;
    }),
    update: (self, call) => {
      for (const [key, value] of dictFrom(call).entries()) self.set(key, value);
      return null;
    },
    values: takes(
      "",
      (self) =>
        new Sequence(
          "dict_values",
          self.entries().map(([, value]) => value),
        ),
    ),
  },
  "clear fromkeys popitem setdefault",
);
