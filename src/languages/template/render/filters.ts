// All filters, and those among them that apply another filter or a test by name.
import { RenderError } from "../errors";
import { table, takes, type Operation } from "../python/signature";
import { charge, isTrue, iterate, Stream, textOf, Undefined, type Call, type Value } from "../python/values";
import { getter, LIST_FILTERS } from "./list-filters";
import { NUMBER_FILTERS } from "./number-filters";
import { TESTS } from "./tests";
import { TEXT_FILTERS } from "./text-filters";

export function apply(kind: "filter" | "test", name: string, value: Value, call: Call): Value {
  const operation = (kind === "filter" ? FILTERS : TESTS).get(name);
  if (!operation) throw new RenderError(`There is no ${kind} of this name`);
  return operation(value, call);
}

/** The first argument names the filter or test, and the others go to it. */
function applyNamed(kind: "filter" | "test", value: Value, call: Call): Value {
  const [name = null, ...positional] = call.positional.map(charge);
  call.named.forEach(charge);
  return charge(apply(kind, textOf(name) ?? "", charge(value), { ...call, positional }));
}

function* map(value: Value, call: Call): Generator<Value> {
  if (!isTrue(value)) return;
  const byAttribute = takes("attribute default?", (item, path, otherwise = null) =>
    getter(path, otherwise)(item),
  );
  for (const item of iterate(value)) {
    yield call.positional.length === 0 ? byAttribute(item, call) : applyNamed("filter", item, call);
  }
}

function selects(wanted: boolean, byAttribute: boolean): Operation {
  function* select(value: Value, call: Call): Generator<Value> {
    if (!isTrue(value)) return;
    const [path, ...positional] = byAttribute ? call.positional : [null, ...call.positional];
    if (path === undefined) throw new RenderError("The name of an attribute is missing");
    const get = getter(path);
    for (const item of iterate(value)) {
      const result =
        positional.length === 0 ? get(item) : applyNamed("test", get(item), { ...call, positional });
      if (isTrue(charge(result)) === wanted) yield item;
    }
  }
  return (value, call) => new Stream(select(value, call));
}

const orDefault = takes("default_value? boolean?", (value, otherwise = "", ifFalse = false) =>
  value instanceof Undefined || (isTrue(ifFalse) && !isTrue(value)) ? otherwise : value,
);

const FILTERS = table(
  {
    ...TEXT_FILTERS,
    ...NUMBER_FILTERS,
    ...LIST_FILTERS,
    d: orDefault,
    default: orDefault,
    map: (value, call) => new Stream(map(value, call)),
    reject: selects(false, false),
    rejectattr: selects(false, true),
    select: selects(true, false),
    selectattr: selects(true, true),
  },
  "attr groupby random slice urlize xmlattr",
);
