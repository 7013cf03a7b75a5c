// The conversation that a span holds, by whichever convention.
import { formatTranscript, INPUT_MESSAGES } from "../../languages/template";
import { CONVENTIONS, patternOf, SIDES, type Convention, type Side } from "../../model/conventions";
import { attributeOf, type Attributes } from "./span";

/** The messages of an attribute without their roles, or any other value as text. */
export function wordsOf(attributes: Attributes, key: string): string {
  return (formatTranscript(attributes, [key]) ?? "").replace(/^\w+: /gm, "").trim();
}

/** On each side, the attributes that say something. */
export interface Conversation extends Record<Side, string[]> {
  convention: Convention;
}

function keysOf(attributes: Attributes, patterns: string[] = []): string[] {
  const says = (key: string): boolean => !/^(null|\{\})?$/.test(wordsOf(attributes, key));
  const whole = patterns.filter(says);
  if (whole.length > 0 || !patterns.some((pattern) => pattern.includes("#"))) return whole;
  return Object.keys(attributes).filter((key) => patterns.includes(patternOf(key)) && says(key));
}

export function conversationOf(attributes: Attributes): Conversation | undefined {
  const convention = CONVENTIONS.find(({ marker }) => attributeOf(attributes, marker));
  if (!convention) return undefined;
  const [system = [], input = [], output = []] = SIDES.map((side) => keysOf(attributes, convention[side]));
  return input.length + output.length > 0 ? { convention, system, input, output } : undefined;
}

const MODEL_CALLS: readonly unknown[] = ["chat", "text_completion", "generate_content"];

/** A filter for spans like this one. It tells a model call from the agent around it. */
export function filterFor({ marker }: Convention, attributes: Attributes): string {
  const operation = attributeOf(attributes, "gen_ai.operation.name");
  return marker === INPUT_MESSAGES && MODEL_CALLS.includes(operation)
    ? `gen_ai.operation.name = '${String(operation)}'`
    : `${marker} EXISTS`;
}
