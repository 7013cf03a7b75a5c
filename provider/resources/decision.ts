// What a plan has decided, for the log and for those who read the engine's own plan.
import type { Sent } from "../../src/model/diff";
import type { Draft } from "../../src/model/draft";
import { warning, type Problem } from "../../src/model/problem";
import { log } from "../framework/log";

export function logDecision(type: string, id: string | undefined, sent: Sent): void {
  const fields = Object.keys(sent).join(", ") || "nothing";
  log(id === undefined ? `plan ${type}: create` : `plan ${type} ${id}: send ${fields}`);
}

/** `write` names the request that would drop them. */
export function checkUnmanaged(
  title: string,
  prior: { unmanaged: string[] | null } | null,
  planned: { unmanaged: Draft<string[] | null> },
  write: string,
): Problem[] {
  if (!prior?.unmanaged) return [];
  const what = prior.unmanaged.join(", ");
  const fix = "It was set outside the code, and no attribute can hold it.";
  return Array.isArray(planned.unmanaged)
    ? [warning("unmanaged-setting", [], `${title} also has ${what}.`, `${fix} ${write} will drop it.`)]
    : [warning("setting-dropped", [], `${title} loses ${what}.`, `${fix} ${write} drops it for good.`)];
}
