// Matches the arguments of a call to the parameters of a filter, test or method.
import { RenderError, unsupported } from "../errors";
import type { Call, Value } from "./values";

/** A filter or test, applied to its input, or a method, applied to its object. */
export type Operation<Self = Value> = (self: Self, call: Call) => Value;

/**
 * `parameters` reads like "old new count?", with `_` for one that cannot be passed by name. An optional one
 * that is left out arrives as undefined, so `run` gives it a default.
 */
export function takes<Self = Value>(
  parameters: string,
  run: (self: Self, ...args: Value[]) => Value,
): Operation<Self> {
  const written = parameters.split(" ").filter(Boolean);
  const names = written.map((name) => name.replace("?", ""));
  const required = written.filter((name) => !name.endsWith("?")).length;
  return (self, { positional, named }) => {
    if (positional.length > names.length)
      throw new RenderError(`Too many arguments: the most is ${names.length}`);
    const args = [...positional];
    for (const [name, value] of named) {
      const index = name === "_" ? -1 : names.indexOf(name);
      if (index < positional.length) throw new RenderError("A named argument is unknown or given twice");
      args[index] = value;
    }
    for (let index = 0; index < required; index++) {
      if (args[index] === undefined) throw new RenderError(`Too few arguments: the least is ${required}`);
    }
    return run(self, ...args);
  };
}

/** A Map, so that a name from a template never indexes a JavaScript object. `lacking` names fail when called. */
export function table<Self = Value>(
  operations: Record<string, Operation<Self>>,
  lacking = "",
): ReadonlyMap<string, Operation<Self>> {
  const all = new Map(Object.entries(operations));
  for (const name of lacking.match(/\w+/g) ?? []) {
    all.set(name, () => {
      throw unsupported(`"${name}"`);
    });
  }
  return all;
}
