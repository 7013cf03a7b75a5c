// What the sections of the Markdown plan are built from.
import { bold, code, words } from "../../shared/markdown/escape";
import type { Change, FieldChange, PlanReport, StackReport } from "../report";
import { KIND_NAMES, workspaceText } from "../summary";

/** `where` is a few words that name the stack, in a report that has several. */
export function fromStacks<T>({ stacks }: PlanReport, read: (stack: StackReport, where: string) => T[]): T[] {
  return stacks.flatMap((stack) =>
    read(stack, stacks.length > 1 ? ` in stack ${words(stack.name ?? "")}` : ""),
  );
}

export function nameOf({ kind, name }: Pick<Change, "kind" | "name">): string {
  return kind === "other" || kind === "output" ? code(name) : bold(name);
}

export function inWorkspace(change: Change, stack: StackReport): string {
  const name = workspaceText(change, stack);
  return name && ` in ${words(name)}`;
}

export function kindAndName(change: Pick<Change, "kind" | "name">): string {
  return `${KIND_NAMES[change.kind]} ${nameOf(change)}`;
}

function fieldText({ field, before, after }: FieldChange, isNew: boolean): string {
  const label = `${words(field)}:`;
  if (before === null) return `${label} ${isNew ? "" : "adds "}${code(after ?? "")}`;
  return after === null ? `${label} removes ${code(before)}` : `${label} ${code(before)} → ${code(after)}`;
}

export function differenceTexts(
  { fields, prompt }: Pick<Change, "fields" | "prompt">,
  isNew = false,
): string[] {
  const lead = prompt ? [`prompt: ${prompt.before === null ? "new" : "edited"}`] : [];
  return [...lead, ...fields.map((it) => fieldText(it, isNew))];
}
