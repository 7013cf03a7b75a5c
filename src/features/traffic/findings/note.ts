// What the checks on spans share.
import { FIELD_ATTRIBUTES } from "../../../model/span-fields";
import { didYouMean } from "../../../model/suggest";
import type { Reading } from "../reading";
import type { JudgeCounts, Replay, SideCounts } from "../replay";
import type { Finding } from "../result";

export interface Note extends Pick<Finding, "code" | "message" | "detail"> {
  /** Conditions that would mend it. Those of a live eval go into one filter, so that its advice agrees. */
  narrow?: string[];
}

/** One judge on the spans that its live eval selects. */
export interface Subject extends JudgeCounts {
  /** On the sample. */
  readings: Reading[];
  side: SideCounts;
  replay: Replay;
}

/** Whether so many scores would be meaningless that they skew a mean. */
export const isMany = (part: number, whole: number): boolean => part > 0 && part >= whole / 10;
/** Whether something that a judge needs is there too seldom. */
export const isRare = (part: number, whole: number): boolean => part < whole / 2;

export const outOf = (part: number, whole: number): string =>
  `${part} of ${whole} span${whole === 1 ? "" : "s"}`;
export const distinct = <T>(items: T[]): T[] => [...new Set(items)];
export const anyOf = (conditions: string[]): string =>
  conditions.length > 1 ? `(${conditions.join(" OR ")})` : conditions[0]!;
export const indented = (lines: string[]): string => lines.map((line) => `  ${line}`).join("\n");

export function named(keys: string[]): string {
  const shown = keys.slice(0, 4).map((key) => `"${key}"`);
  return shown.join(", ") + (keys.length > shown.length ? ` and ${keys.length - shown.length} more` : "");
}

/** A sentence to append, with its leading space, or nothing. */
export function absence(key: string, { seenKeys }: Replay): string {
  if (seenKeys.includes(key)) return "";
  // A standard name is no typo, and a look-alike of it means something else.
  const isStandard = [...FIELD_ATTRIBUTES.values()].includes(key);
  return ` No span has the attribute "${key}".${isStandard ? "" : didYouMean(key, seenKeys)}`;
}

export const COPY_DOWN =
  "A live eval sees one span at a time. Set the attribute on the model calls too, as a baggage span processor does";

export const NO_CONVERSATION = "The spans hold no conversation under any name that evalform knows.";
export const RECORD_CONTENT = [
  "No filter or mapping can help, unless attributes of your own hold it. Turn on message content in the instrumentation.",
  "If it writes messages as log events, use one that sets gen_ai.input.messages and gen_ai.output.messages on the span.",
].join("\n");
