// The few words in which every form of the report says what a change is and what a plan amounts to.
import type { Action, Change, PlanReport, RepinDiff, StackReport, Versions } from "./report";
import type { Kind } from "../../engine/plan-json";
import { plural } from "../shared/words";

export const KNOWN_AFTER_APPLY = "(known after apply)";

export const KIND_NAMES: Record<Kind, string> = {
  scorer: "scorer",
  "live-eval": "live eval",
  other: "resource",
  output: "output",
};

export function versionsText({ before, after }: Versions): string {
  return `v${before} → ${after === null ? "a version known after apply" : `v${after}`}`;
}

/** Null when there are differences to show. */
export function noDifferencesText({ outcome, fields, prompt }: RepinDiff): string | null {
  if (outcome === "sensitive") return "What differs is not shown: the scorer is sensitive.";
  if (outcome === "unknown") return "What differs is unknown: one of the two versions could not be read.";
  return prompt || fields.length > 0 ? null : "Model, prompt, output and params are the same.";
}

/** The name of a change's workspace, in a stack that has several. Else empty. */
export function workspaceText({ workspace }: Change, { workspaces }: StackReport): string {
  if (!workspace || workspaces.length < 2) return "";
  const namesakes = workspaces.filter(({ name }) => name === workspace.name);
  return namesakes.length > 1 ? `${workspace.name} (${workspace.id})` : workspace.name;
}

const SPELLED_OUT: Partial<Record<Action, string>> = {
  provision: "run a provisioner",
  output: "change",
  unknown: "something that evalform cannot read",
};

function actionText(action: Action, { version, repins }: Change): string {
  if (action === "new-version") return version ? `new version ${versionsText(version)}` : "new version";
  if (action !== "re-pin") return SPELLED_OUT[action] ?? action;
  const [only, ...more] = repins;
  return only && more.length === 0 ? `re-pin ${versionsText(only)}` : `re-pin ${repins.length} scorers`;
}

/** Such as `new version v1 → v2` or `update, re-pin v1 → v2`. Holds no text of the user's. */
export function actionsText(change: Change): string {
  return change.actions.map((action) => actionText(action, change)).join(", ");
}

export function changesOf(report: PlanReport): Change[] {
  return report.stacks.flatMap((stack) => stack.changes);
}

export const STACK_REMOVED = "stack-removed";

/** Whether a stack that the app no longer has left live evals behind. */
export function leavesLiveEvals({ stacks }: PlanReport): boolean {
  return stacks.some(({ diagnostics }) => diagnostics.some(({ code }) => code === STACK_REMOVED));
}

export const LEFT_BEHIND = "A removed stack left live evals behind";

/** `show` makes an address safe. Empty for a whole plan. */
export function partialText({ partial }: PlanReport, show: (address: string) => string): string {
  if (!partial) return "";
  const targets = partial.targets.map(show).join(", ") || "what the engine's -target or -exclude selects";
  return `This plan is partial: it covers only ${targets}. The code may hold other changes.`;
}

/** Also when the actions are not known yet, because a stack can be planned only after another's apply. */
export function hasWork(report: PlanReport): boolean {
  return (
    leavesLiveEvals(report) ||
    report.stacks.some(({ changes, secondPlan }) => changes.length + secondPlan.length > 0)
  );
}

/** What cannot be undone, or restarts spending, comes first. */
const COUNTED: [Action, string][] = [
  ["unknown", "unreadable change"],
  ["provision", "provisioner run"],
  ["invoke", "action"],
  ["delete", "delete"],
  ["replace", "replacement"],
  ["resume", "resume"],
  ["create", "create"],
  ["new-version", "new version"],
  ["re-pin", "re-pin"],
  ["update", "update"],
  ["pause", "pause"],
  ["forget", "forget"],
  ["import", "import"],
  ["move", "move"],
  ["output", "output"],
];

/** Such as `1 new version, 2 re-pins`. Empty when there are no changes. */
export function countsText(changes: Change[]): string {
  return COUNTED.flatMap(([action, noun]) => {
    const count = changes.filter((change) => change.actions.includes(action)).length;
    return count === 0 ? [] : plural(count, noun);
  }).join(", ");
}
