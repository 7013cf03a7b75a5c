// The sections of the Markdown plan that ask for the reviewer's attention.
import picocolors from "picocolors";
import { isNews } from "../diagnostics";
import { isFailure } from "../../../engine/diagnostic";
import { clip, code, codeBlock, folded, words } from "../../shared/markdown/escape";
import { GAP, type Item, type Section } from "../../shared/markdown/fit";
import { fromStacks, inWorkspace, kindAndName, nameOf } from "./parts";
import { RANK, titled } from "../../shared/markdown/section";
import type { Change, PlanReport } from "../report";
import { groupBody, groupDiagnostics, groupLabel, type Group } from "../text/diagnostics";

const PLAIN = picocolors.createColors(false);
/** An app that crashes may print more than a comment holds, and the start of that is better than none. */
const LONGEST_DETAIL = 30_000;

function headline({ diagnostic }: Group): string {
  return `**${groupLabel(diagnostic, PLAIN)}** ${words(diagnostic.message)}`;
}

function bodyOf(group: Group, mostPlaces?: number): string {
  const body = groupBody(group, PLAIN, mostPlaces).join("\n");
  return body && codeBlock(clip(body, LONGEST_DETAIL));
}

export function errors({ stacks }: PlanReport): Section {
  const items = groupDiagnostics(stacks, isFailure).map((group): Item => {
    const [brief, body] = [headline(group), bodyOf(group, Infinity)];
    return { noun: "error", brief, full: brief + (body && GAP + body) };
  });
  return { rank: RANK.grave, items, separator: GAP, frame: (body) => body };
}

export function warnings({ stacks }: PlanReport): Section {
  const items = groupDiagnostics(stacks, isNews).map((group): Item => {
    const [brief, body] = [headline(group), bodyOf(group)];
    return { noun: "warning", brief, full: brief + (body && `\n${folded("Where and why", body)}`) };
  });
  return titled("Warnings", { rank: RANK.changes, items, separator: GAP });
}

function riskItems(change: Change, where: string): Item[] {
  const { actions, endedSeries, drops } = change;
  const what = kindAndName(change) + where;
  const series = endedSeries.map((it) => `${code(it.evaluationName)} (${words(it.scorer)})`).join(", ");
  const ending = series && ` These results end for good: ${series}.`;
  const item = (noun: string, brief: string, more: string): Item[] => [{ noun, brief, full: brief + more }];

  const name = nameOf(change) + where;
  const runs = [
    ...(actions.includes("provision") ? item("provisioner", `- Runs a provisioner of ${name}.`, "") : []),
    ...(actions.includes("invoke") ? item("action", `- Runs the action ${name}.`, "") : []),
    ...(actions.includes("unknown")
      ? item(
          "unreadable change",
          `- The engine plans something that evalform cannot read: ${name}.`,
          " Read the engine's own plan.",
        )
      : []),
  ];

  if (actions.includes("delete")) return [...runs, ...item("delete", `- Deletes the ${what}.`, ending)];
  if (actions.includes("replace"))
    return [...runs, ...item("replacement", `- Deletes and recreates the ${what}.`, ending)];
  return [
    ...runs,
    ...(drops.length > 0
      ? item(
          "loss",
          `- Drops from the ${what} what was set outside the code.`,
          ` That is ${drops.map(code).join(", ")}.`,
        )
      : []),
    ...(ending ? item("detachment", `- Takes scorers out of the ${what}.`, ending) : []),
    ...(actions.includes("resume")
      ? item("resume", `- Resumes the ${what}.`, " It is paused now, and will score traffic again.")
      : []),
  ];
}

/** What cannot be undone, or starts spending again. */
export function risks(report: PlanReport): Section {
  const items = fromStacks(report, (stack, where) =>
    stack.changes.flatMap((it) => riskItems(it, inWorkspace(it, stack) + where)),
  );
  items.sort((a, b) => Number(a.noun === "resume") - Number(b.noun === "resume"));
  return titled("Check before you approve", { rank: RANK.grave, items, separator: "\n" });
}

export function secondPlans(report: PlanReport): Section {
  const items = fromStacks(report, ({ secondPlan }, where) =>
    secondPlan.length === 0
      ? []
      : [{ noun: "second plan", full: `- More may change${where}: ${secondPlan.map(words).join(" ")}` }],
  );
  return titled("Needs a second plan after this apply", { rank: RANK.changes, items, separator: "\n" });
}
