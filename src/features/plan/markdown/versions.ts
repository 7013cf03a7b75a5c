// The section of the Markdown plan that says where each new version will run, and what each re-pin changes.
import { bold, words } from "../../shared/markdown/escape";
import type { Item, Section } from "../../shared/markdown/fit";
import { RANK, titled } from "../../shared/markdown/section";
import { plural } from "../../shared/words";
import type { Change, PlanReport, RepinDiff } from "../report";
import { noDifferencesText, versionsText } from "../summary";
import { differenceTexts, fromStacks, inWorkspace, nameOf } from "./parts";

function elsewhereText({ elsewhere, reaches }: Change, named: boolean): string {
  if (!elsewhere) return "";
  const { liveEvals, unknown } = elsewhere;
  const gap = unknown ? ` Who else runs it is **unknown**: ${words(unknown)}` : "";
  if (liveEvals.length === 0)
    return gap || (reaches.length === 0 ? " No other live eval of the workspace runs it." : "");
  const names = liveEvals.map((it) => `${bold(it.name)} (v${it.version}${it.running ? "" : ", paused"})`);
  const users = named ? names.join(", ") : plural(names.length, "live eval");
  return ` Elsewhere in the workspace it is used by ${users}, which this plan does not re-pin.${gap}`;
}

function newVersion(scorer: Change, where: string): Item[] {
  const { version, reaches, leavesBehind } = scorer;
  if (!version) return [];
  const start = `- ${nameOf(scorer)} ${versionsText(version)}${where}`;
  const reach = reaches.map(({ name }) => bold(name)).join(", ") || "no live eval of this stack";
  const behind = leavesBehind.map((it) => ` ${bold(it.name)} stays on v${it.version}.`).join("");
  return [
    {
      noun: "new version",
      brief: `${start} will run in ${plural(reaches.length, "live eval")}, and leaves ${leavesBehind.length} behind.${elsewhereText(scorer, false)}`,
      full: `${start} will run in ${reach}.${behind}${elsewhereText(scorer, true)}`,
    },
  ];
}

function repin(diff: RepinDiff, where: string): Item {
  const { scorer, liveEvals } = diff;
  const line = (whose: string): string =>
    `- ${bold(scorer)} moves ${versionsText(diff)} in ${whose}${where}.`;
  const details = [noDifferencesText(diff) ?? [], differenceTexts(diff)].flat();
  return {
    noun: "re-pin",
    brief: line(plural(liveEvals.length, "live eval")),
    full: [line(liveEvals.map(({ name }) => bold(name)).join(", ")), ...details].join("<br>"),
  };
}

export function versions(report: PlanReport): Section {
  const items = fromStacks(report, (stack, where) => [
    ...stack.changes.flatMap((change) => newVersion(change, inWorkspace(change, stack) + where)),
    ...(stack.repinDiffs ?? []).map((diff) => repin(diff, where)),
  ]);
  return titled("Versions", { rank: RANK.changes, items, separator: "\n" });
}
