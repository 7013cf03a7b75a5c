// What a plan has decided, for the log and for those who read the engine's own plan.
import type { Sent } from "../../src/model/diff";
import type { Draft } from "../../src/model/draft";
import { warning, type Problem } from "../../src/model/problem";
import { quote, say, type Words } from "../../src/model/words";
import { log } from "../framework/log";

export function logDecision(type: string, id: string | undefined, sent: Sent): void {
  const fields = Object.keys(sent).join(", ") || "nothing";
  log(id === undefined ? `plan ${type}: create` : `plan ${type} ${id}: send ${fields}`);
}

/** `write` names the request that would drop them. */
export function checkUnmanaged(
  title: Words,
  prior: { unmanaged: string[] | null } | null,
  planned: { unmanaged: Draft<string[] | null> },
  write: Words,
): Problem[] {
  if (!prior?.unmanaged) return [];
  const what = quote(prior.unmanaged.join(", "), "the settings that are listed in unmanaged");
  const fix = say`It was set outside the code, and no attribute can hold it.`;
  return Array.isArray(planned.unmanaged)
    ? [warning("unmanaged-setting", [], say`${title} also has ${what}.`, say`${fix} ${write} will drop it.`)]
    : [warning("setting-dropped", [], say`${title} loses ${what}.`, say`${fix} ${write} drops it for good.`)];
}
