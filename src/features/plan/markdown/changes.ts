// The sections of the Markdown plan that say what changes.
import { group } from "d3-array";
import { code, codeBlock, folded, htmlCode, words } from "../../shared/markdown/escape";
import { GAP, type Item, type Section } from "../../shared/markdown/fit";
import { differenceTexts, fromStacks, inWorkspace, kindAndName, nameOf } from "./parts";
import { MOST_UNFOLDED, RANK, titled } from "../../shared/markdown/section";
import type { Change, PlanReport, PromptChange, StackReport } from "../report";
import { promptDiff } from "../prompt-diff";
import { actionsText, changesOf, countsText, KIND_NAMES, versionsText } from "../summary";
import { plural } from "../../shared/words";
import { effectRows } from "../text/change";

const TABLE_HEAD = "| What | Change | Details |\n|---|---|---|\n";
/** The effects that have a section or a form of their own. */
const SAID_ELSEWHERE = ["re-pins", "reaches", "leaves behind", "used elsewhere", "results end"];

function row(change: Change, stack: StackReport): Item {
  const { actions, repins } = change;
  const effects = effectRows(change).filter(([label]) => !SAID_ELSEWHERE.includes(label));
  const details = [
    ...differenceTexts(change, actions.includes("create")),
    ...repins.map((repin) => `${words(repin.scorer)} ${versionsText(repin)}`),
    ...effects.map(([label, lines]) => `${label}: ${lines.map(words).join(", ")}`),
  ].join("<br>");
  const start = `| ${nameOf(change)} (${KIND_NAMES[change.kind]})${inWorkspace(change, stack)} | ${actionsText(change)} |`;
  return { noun: "change", brief: details ? `${start} … |` : undefined, full: `${start} ${details} |` };
}

/** So that one odd change is not lost among hundreds of re-pins. */
function rarestFirst(changes: Change[]): Change[] {
  const groups = group(changes, ({ actions, fields }) => [...actions, fields.length > 0].join());
  return [...groups.values()].sort((a, b) => a.length - b.length).flat();
}

function changeTable(stack: StackReport, several: boolean, folds: boolean): Section {
  const { name, changes, workspaces, digest } = stack;
  const counts = countsText(changes);
  const where = workspaces.map((workspace) => `Workspace ${words(workspace.name)}. `).join("");
  const foot = several && digest ? `${GAP}<sub>${where}This stack's digest: ${code(digest)}</sub>` : "";
  const frame = (rows: string): string => {
    const table = TABLE_HEAD + rows + foot;
    if (!several) return folds ? folded(`<b>Changes</b> (${changes.length})`, table) : table;
    if (folds) return folded(`<b>Stack</b> ${htmlCode(name ?? "")}: ${counts}`, table);
    return `#### Stack ${code(name ?? "")}: ${counts}${GAP}${table}`;
  };
  return {
    rank: RANK.changes,
    items: (folds ? rarestFirst(changes) : changes).map((change) => row(change, stack)),
    separator: "\n",
    frame,
  };
}

export function changeTables(report: PlanReport): Section[] {
  const several = report.stacks.length > 1;
  const folds = changesOf(report).length > MOST_UNFOLDED;
  const unchanged = report.stacks.filter(
    ({ digest, changes, secondPlan }) =>
      several && digest !== null && changes.length + secondPlan.length === 0,
  );
  return [
    ...report.stacks.map((stack) => changeTable(stack, several, folds)),
    {
      rank: RANK.changes,
      items: unchanged.map(({ name }) => ({ noun: "unchanged stack", full: code(name ?? "") })),
      separator: ", ",
      frame: (names) => `Stacks with no changes: ${names}.`,
    },
  ];
}

export function outsideChanges(report: PlanReport): Section {
  const items = fromStacks(report, ({ outside, workspaces }, where) =>
    outside.map((change): Item => {
      const which = workspaces.length > 1 ? ` (${code(change.address)})` : "";
      const start = `- The ${kindAndName(change)}${which}${where} was ${change.deleted ? "deleted" : "changed"}.`;
      return { noun: "outside change", brief: start, full: [start, ...differenceTexts(change)].join("<br>") };
    }),
  );
  const lead =
    "Since the last apply, and not by this code. Where the code says otherwise, this plan undoes it.";
  return titled("Changed outside Git", { rank: RANK.changes, items, separator: "\n" }, lead);
}

function diffItem(title: string, name: string, prompt: PromptChange | null): Item[] {
  if (!prompt) return [];
  const full = (): string => {
    const lines = promptDiff(prompt);
    const [added, removed] = ["+", "-"].map((sign) => lines.filter((line) => line.startsWith(sign)).length);
    const size = prompt.before === null ? plural(added!, "line") : `+${added} −${removed}`;
    return folded(`${title} ${htmlCode(name)} (${size})`, codeBlock(lines.join("\n"), "diff"));
  };
  return [{ noun: "prompt diff", full }];
}

export function promptDiffs(report: PlanReport): Section {
  const items = report.stacks.flatMap(({ name: stack, workspaces, changes, outside, repinDiffs = [] }) => {
    const within = (name: string): string => (report.stacks.length > 1 ? `${stack}: ${name}` : name);
    // Across workspaces, a name does not say which scorer it is.
    const label = (it: { name: string; address: string }): string =>
      within(workspaces.length > 1 ? `${it.name} (${it.address})` : it.name);
    return [
      ...changes.flatMap((it) =>
        diffItem(it.prompt?.before === null ? "New prompt of" : "Prompt of", label(it), it.prompt),
      ),
      ...repinDiffs.flatMap((diff) =>
        diffItem(`Re-pin ${versionsText(diff)}: prompt of`, within(diff.scorer), diff.prompt),
      ),
      ...outside.flatMap((it) => diffItem("Edited outside Git: prompt of", label(it), it.prompt)),
    ];
  });
  return titled("Prompts", { rank: RANK.diffs, items, separator: GAP });
}
