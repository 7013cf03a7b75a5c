// The user's spelling stays wherever the other side has the same in another form.
import { UNKNOWN, type Draft } from "../../src/model/draft";
import { sameText } from "../../src/model/text";

/** For a read: the stored value, unless the observed one really differs. */
export function keep<T>(stored: T | undefined, observed: T, same: (a: T, b: T) => boolean): T {
  return stored !== undefined && same(stored, observed) ? stored : observed;
}

/** For a plan: the prior text if the code only respells it, so that a CRLF checkout plans nothing. */
export function plannedText<T extends string | null>(config: Draft<T>, prior: T | undefined): Draft<T> | T {
  // The engine lets the prior value stand in only where neither is null.
  return config !== UNKNOWN && config !== null && prior != null && sameText(config as string, prior)
    ? prior
    : config;
}
