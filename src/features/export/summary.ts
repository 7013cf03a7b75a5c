// What an export tells its user.
import { titleOf } from "../../model/checks/limits";
import { summaryOf } from "../../model/problem";
import { normalText, quoted } from "../../model/text";
import { indented, RUN, stepsAfter } from "../init/steps";
import { printableLine } from "../shared/printable";
import { plural } from "../shared/words";
import type { ExportResult } from ".";

function sectionsOf({ inventory, everything, folder }: ExportResult): { heading: string; lines: string[] }[] {
  const { scorers, liveEvals, leftOut } = inventory;
  const existing = new Set(everything.flatMap(({ kind, name, id }) => [id, `${kind} ${normalText(name)}`]));
  const absent = folder.code.claims.flatMap(({ kind, name, id, place, isSensitive }) => {
    const key = `${kind} ${name}`;
    if (!name || existing.has(key)) return [];
    existing.add(key);
    return existing.has(id!) ? [] : isSensitive ? place : `${titleOf(kind!, name)} in ${place}`;
  });
  const sections = [
    {
      heading: "Paused, so written with enabled set to false:",
      lines: liveEvals
        .filter(({ isPaused }) => isPaused)
        .map(({ kind, name }) => String(titleOf(kind, name))),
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
      lines: leftOut.map(({ kind, name, id, why, isSensitive }) =>
        isSensitive ? `${kind}: ${why}` : `${titleOf(kind, name)} (${id}): ${why}`,
      ),
    },
    {
      heading:
        "In this folder's code but not in the workspace, so apply would create them. Remove any that is a sample:",
      lines: absent,
    },
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}

export function exportText(result: ExportResult, bold: (text: string) => string): string {
  const { inventory, folder, isLocal, written } = result;
  const sections = sectionsOf(result).map(({ heading, lines }) =>
    [bold(heading), ...lines.map((line) => `  ${printableLine(line)}`)].join("\n"),
  );
  if (!written) return ["There is nothing to export, so nothing was written.", ...sections].join("\n\n");

  const prompts = inventory.scorers.filter(({ promptFile }) => promptFile).length;
  const paths = [
    ...Object.keys(written.files),
    ...(prompts > 0 ? [`${plural(prompts, "file")} in prompts/`] : []),
  ];
  const run = (command: string): string =>
    indented([`${folder.language === "hcl" ? "evalform" : RUN} ${command}${isLocal ? " --local" : ""}`]);
  const steps = stepsAfter(written.install, [
    ...written.edits,
    folder.isNew &&
      !isLocal &&
      "For CI, replace the local backend in the code now, before it holds any state.",
    `See that the plan only imports:${run("plan")}`,
    `Put the objects into the state:${run("apply")}`,
  ]);
  const counts = `${plural(inventory.scorers.length, "scorer")} and ${plural(inventory.liveEvals.length, "live eval")}`;
  const done = [`Exported ${counts}.`, ...paths.map((path) => `wrote  ${path}`)].join("\n");
  return [done, ...sections, `Next:\n${steps}`].join("\n\n");
}
