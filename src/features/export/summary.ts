// What an export tells its user.
import { titleOf } from "../../model/checks/limits";
import { summaryOf } from "../../model/problem";
import { normalText, quoted } from "../../model/text";
import type { Declaration } from "./existing";
import type { Identity, Inventory } from "./model";

export interface Section {
  heading: string;
  lines: string[];
}

/** Those that have lines. `everything` is in the workspace, and `declared` was in the folder before. */
export function summarize(inventory: Inventory, everything: Identity[], declared: Declaration[]): Section[] {
  const { scorers, liveEvals, leftOut } = inventory;
  const existing = new Set(everything.map(({ kind, name }) => `${kind} ${normalText(name)}`));
  const sections = [
    {
      heading: "Paused, so written with enabled set to false:",
      lines: liveEvals.filter(({ isPaused }) => isPaused).map(({ kind, name }) => titleOf(kind, name)),
    },
    {
      heading: "Held on the version that runs now. Remove a hold to roll out the latest:",
      lines: liveEvals.flatMap(({ kind, name, attachments }) =>
        attachments.flatMap(({ scorer, hold }) =>
          hold
            ? `${titleOf(kind, name)} runs v${hold.version} of ${quoted(scorer.name)}; the latest is v${hold.latest}.`
            : [],
        ),
      ),
    },
    {
      heading: "Accepted under allow, so that the plan passes. Fix each, then remove its entry:",
      lines: [...scorers, ...liveEvals].flatMap(({ findings }) => findings.map(summaryOf)),
    },
    {
      heading: "Left out:",
      lines: leftOut.map(({ kind, name, id, why }) => `${titleOf(kind, name)} (${id}): ${why}`),
    },
    {
      heading:
        "In this folder's code but not in the workspace, so apply would create them. Remove any that is a sample:",
      lines: declared.flatMap(({ kind, name, file }) =>
        existing.has(`${kind} ${name}`) ? [] : `${titleOf(kind, name)} in ${file}`,
      ),
    },
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}
