// A prompt's change as the lines of a unified diff.
import { structuredPatch } from "diff";
import type { PromptChange } from "./report";

/** A diff takes time by the square of its edits. Past this many, the prompt is as good as rewritten. */
const MOST_EDITS = 500;

function whole(sign: string, text: string | null): string[] {
  return text?.split("\n").map((line) => sign + line) ?? [];
}

/** Each line starts with "+", "-", a space, or "@" where it names the place of the lines that follow. */
export function promptDiff({ before, after }: PromptChange): string[] {
  const options = { context: 2, maxEditLength: MOST_EDITS };
  // The two are equal when both are hidden.
  const comparable = before !== null && before !== after;
  const patch = comparable && structuredPatch("", "", `${before}\n`, `${after}\n`, "", "", options);
  if (!patch) return [...whole("-", before), ...whole("+", after)];
  return patch.hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart}`, ...lines]);
}
