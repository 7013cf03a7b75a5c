// How attributes are declared. The engine's schema, the reference pages, the bindings and our types all follow.

/** In the engine's own JSON notation. */
export type ValueType =
  "string" | "number" | "bool" | ["list" | "map", ValueType] | ["object", Record<string, ValueType>];

/** `defaulted` is optional, with a value that the plan fills in. */
type Mode = "required" | "optional" | "computed" | "defaulted";

interface Nested {
  nesting: "single" | "list";
  attributes: Attributes;
}

/** `value` is never set: it only carries `T`. */
export type Shape<T = unknown> = { value?: T } & ({ type: ValueType } | Nested);

export type Attribute<T = unknown, M = Mode> = Shape<T> & {
  mode: M;
  description: string;
  sensitive?: boolean;
};

export type Attributes = Record<string, Attribute>;

export interface Schema<A = Attributes> {
  description: string;
  attributes: A;
}

export type StateOf<A extends Attributes> = { [Name in keyof A]: Exclude<A[Name]["value"], undefined> };

/** What the code can set. */
export type InputOf<A extends Attributes> = {
  [Name in keyof A as A[Name]["mode"] extends "computed" ? never : Name]: StateOf<A>[Name];
};

export const STRING: Shape<string> = { type: "string" };
export const NUMBER: Shape<number> = { type: "number" };
export const BOOL: Shape<boolean> = { type: "bool" };
export const STRINGS: Shape<string[]> = { type: ["list", "string"] };

/** For an object whose type the API's own schema gives. */
export function object<T>(attributes: Record<T extends unknown ? keyof T : never, Attribute>): Shape<T> {
  return { nesting: "single", attributes };
}

export function list<A extends Attributes>(attributes: A): Shape<StateOf<A>[]> {
  return { nesting: "list", attributes };
}

function declaring<M extends Mode, Unset = never>(
  mode: M,
): <T>(shape: Shape<T>, description: string) => Attribute<T | Unset, M> {
  return (shape, description) => ({ ...shape, mode, description });
}

export const required = declaring("required");
export const optional = declaring<"optional", null>("optional");
export const defaulted = declaring<"defaulted", null>("defaulted");
export const computed = declaring("computed");
export const computedOrNull = declaring<"computed", null>("computed");

/** For a data source. */
export function allComputed(attributes: Attributes): Attributes {
  const entries = Object.entries(attributes).map(([name, attribute]): [string, Attribute] => [
    name,
    {
      ...attribute,
      mode: "computed",
      ...("attributes" in attribute && { attributes: allComputed(attribute.attributes) }),
    },
  ]);
  return Object.fromEntries(entries);
}

export const allow = optional(STRINGS, "Codes of checks whose findings are accepted knowingly.");
export const workspace_id = computedOrNull(
  STRING,
  "The workspace that holds it. Where the server does not tell, a fingerprint of the key.",
);
