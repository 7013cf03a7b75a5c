// Values at plan time, when any part may be unknown until apply.

export const UNKNOWN = Symbol("unknown");
export type Unknown = typeof UNKNOWN;

export type Draft<T> = Unknown | (T extends object ? Fields<T> : T);
/** An object or list that is itself known, whatever its members are. */
export type Fields<T> = { [K in keyof T]: Draft<T[K]> };

/** Whether the value is known to its full depth. */
export function isKnown<T>(value: Draft<T> | T): value is T {
  if (typeof value !== "object" || value === null) return value !== UNKNOWN;
  return Object.values(value).every(isKnown);
}

/** The members that are there to look at, each with its index. */
export function knownMembers<T>(list: readonly (T | Unknown)[] | Unknown): [number, T][] {
  if (list === UNKNOWN) return [];
  return [...list.entries()].filter((entry): entry is [number, T] => entry[1] !== UNKNOWN);
}
