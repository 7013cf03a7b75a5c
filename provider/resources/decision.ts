// What a plan has decided, for the log and for those who read the engine's own plan.
import type { Sent } from "../../src/model/diff";
import type { Draft } from "../../src/model/draft";
import { NOT_CHECKED, warning, type Problem } from "../../src/model/problem";
import { quote, say, type Words } from "../../src/model/words";
import { log } from "../framework/log";

export function logDecision(type: string, id: string | undefined, sent: Sent): void {
  const fields = Object.keys(sent).join(", ") || "nothing";
  log(id === undefined ? `plan ${type}: create` : `plan ${type} ${id}: send ${fields}`);
}

export function notKnownYet(title: Words): Problem {
  const message = say`${title} has values that are not known yet.`;
  return warning(NOT_CHECKED, [], message, "They are checked during apply, before its write.");
}

/** `write` names the request that would drop them. */
export function checkUnmanaged(
  title: Words,
  prior: { unmanaged: string[] | null } | null,
  planned: { unmanaged: Draft<string[] | null> },
  write: Words,
): Problem[] {
  const kept = Array.isArray(planned.unmanaged) ? (planned.unmanaged as string[]) : [];
  const lost = prior?.unmanaged?.filter((it) => !kept.includes(it)) ?? [];
  const what = (entries: string[]): Words =>
    quote(entries.join(", "), "settings that are listed in unmanaged");
  const fix = say`It was set outside the code, and no attribute can hold it.`;
  if (lost.length > 0)
    return [
      warning(
        "setting-dropped",
        [],
        say`${title} loses ${what(lost)}.`,
        say`${fix} ${write} drops it for good.`,
      ),
    ];
  return kept.length > 0
    ? [
        warning(
          "unmanaged-setting",
          [],
          say`${title} also has ${what(kept)}.`,
          say`${fix} ${write} will drop it.`,
        ),
      ]
    : [];
}
