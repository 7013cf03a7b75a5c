import { isKnown, UNKNOWN, type Draft, type Unknown } from "./draft";
import { sameText } from "./text";

/** Whether a field must be written. Unknown counts as true wherever it is tested: the field may change. */
export type Change = boolean | Unknown;

export function change<T>(desired: Draft<T> | T, same: (known: T) => boolean): Change {
  return isKnown<T>(desired) ? !same(desired) : UNKNOWN;
}

export function textChange(desired: Draft<string | null>, observed: string | null): Change {
  return change<string | null>(desired, (text) => sameText(text, observed));
}

/** Certain if any one is. */
export function anyChange(changes: Change[]): Change {
  return changes.includes(true) || (changes.includes(UNKNOWN) ? UNKNOWN : false);
}
