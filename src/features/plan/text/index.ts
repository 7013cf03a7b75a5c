// The plan for a terminal, but for its errors. All of the user's text in it is printable.
import type { Colors } from "picocolors/types";
import { isNews } from "../diagnostics";
import type { PlanReport, StackReport } from "../report";
import { printableLine } from "../../shared/printable";
import { changesOf, countsText, hasWork, leavesLiveEvals, LEFT_BEHIND, partialText } from "../summary";
import { changeText, outsideText, repinText } from "./change";
import { diagnosticParagraphs } from "./diagnostics";
import { indent } from "../../shared/words";

function heading({ name, workspaces }: StackReport): string {
  const names = workspaces.map((workspace) => workspace.name).join(" and ");
  if (name === null) return names && `Workspace: ${names}`;
  return `Stack ${name}${names && `, workspace: ${names}`}`;
}

function stackParagraphs(stack: StackReport, several: boolean, colors: Colors): string[] {
  const { digest, changes, outside, secondPlan, repinDiffs = [] } = stack;
  if (digest === null) return [];
  const body = [
    ...outside.map((change) => outsideText(change, colors)),
    ...changes.map((change) => changeText(change, stack, colors)),
    ...repinDiffs.map((diff) => repinText(diff, colors)),
    ...(secondPlan.length > 0
      ? [
          [
            colors.bold("Needs a second plan after this apply:"),
            ...indent(secondPlan.map(printableLine)),
          ].join("\n"),
        ]
      : []),
  ];
  const title = printableLine(heading(stack));
  if (body.length === 0 && several) return [`${colors.bold(title)}\n  No changes.`];
  return [...(title ? [colors.bold(title)] : []), ...body];
}

function verdict(report: PlanReport, colors: Colors): string[] {
  if (report.digest === null) return [];
  const counts = countsText(changesOf(report));
  const pending = leavesLiveEvals(report) ? `${LEFT_BEHIND}.` : "No changes before the second plan.";
  const nothing = hasWork(report) ? pending : colors.green("No changes.");
  return [
    ...(report.partial ? [colors.yellow(partialText(report, printableLine))] : []),
    `${colors.bold(counts ? `Plan: ${counts}.` : nothing)}\n${colors.dim(`Digest: ${report.digest}`)}`,
  ];
}

export function renderText(report: PlanReport, colors: Colors): string {
  const { stacks, supplements = [] } = report;
  return [
    ...stacks.flatMap((stack) => stackParagraphs(stack, stacks.length > 1, colors)),
    ...diagnosticParagraphs(stacks, isNews, colors),
    ...supplements.flatMap((it) => it.paragraphs(colors)),
    ...verdict(report, colors),
  ].join("\n\n");
}
