// What the sections of the Markdown plan are built from.
import { bold, code, folded, words } from "./escape";
import { GAP, type Section } from "./fit";
import type { Change, FieldChange, PlanReport, StackReport } from "../model";
import { KIND_NAMES } from "../summary";

/** What is cut last comes first. */
export const RANK = { grave: 0, changes: 1, diffs: 2 };

/** A section of more items would push the next one off the screen. */
export const MOST_UNFOLDED = 15;

/** `title` is our own text. */
export function titled(title: string, section: Omit<Section, "frame">, lead?: string): Section {
  const count = section.items.length;
  const frame = (body: string): string => {
    const text = lead ? lead + GAP + body : body;
    const folds = count > MOST_UNFOLDED && section.rank !== RANK.grave;
    return folds ? folded(`<b>${title}</b> (${count})`, text) : `#### ${title}${GAP}${text}`;
  };
  return { ...section, frame };
}

/** `where` is a few words that name the stack, in a report that has several. */
export function fromStacks<T>({ stacks }: PlanReport, read: (stack: StackReport, where: string) => T[]): T[] {
  return stacks.flatMap((stack) =>
    read(stack, stacks.length > 1 ? ` in stack ${words(stack.name ?? "")}` : ""),
  );
}

export function nameOf({ kind, name }: Pick<Change, "kind" | "name">): string {
  return kind === "other" ? code(name) : bold(name);
}

export function kindAndName(change: Pick<Change, "kind" | "name">): string {
  return `${KIND_NAMES[change.kind]} ${nameOf(change)}`;
}

export function fieldText({ field, before, after }: FieldChange, isNew = false): string {
  const label = `${words(field)}:`;
  if (before === null) return `${label} ${isNew ? "" : "adds "}${code(after ?? "")}`;
  return after === null ? `${label} removes ${code(before)}` : `${label} ${code(before)} → ${code(after)}`;
}
