// Where instrumentations put a conversation. Mistral's transcript reads the first convention alone.
import { INPUT_MESSAGES, OUTPUT_MESSAGES } from "../languages/template";

export type Side = "system" | "input" | "output";

/** In a key, `#` stands for a message's number. */
export interface Convention extends Partial<Record<Side, string[]>> {
  /** The attribute that tells a span of this convention. */
  marker: string;
  /** The marker of the model calls that such a span repeats, where both are recorded. */
  wraps?: string;
}

const VERCEL_CALL = "ai.prompt.messages";
const VERCEL_OUTPUT = ["ai.response.text", "ai.response.object", "ai.response.toolCalls"];
const OPENINFERENCE_CALL = "llm.input_messages.0.message.role";

const pair = (input: string, ...output: string[]): Convention => ({ marker: input, input: [input], output });

/** The first whose marker a span has is the span's. */
export const CONVENTIONS: readonly Convention[] = [
  { ...pair(INPUT_MESSAGES, OUTPUT_MESSAGES), system: ["gen_ai.system_instructions"] },
  // Vercel's AI SDK up to version 6.
  pair(VERCEL_CALL, ...VERCEL_OUTPUT),
  { ...pair("ai.prompt", ...VERCEL_OUTPUT), wraps: VERCEL_CALL },
  // OpenInference has each side whole, and again in pieces, which leave out some kinds of content.
  {
    marker: OPENINFERENCE_CALL,
    input: ["input.value", "llm.input_messages.#.message.content"],
    output: ["output.value", "llm.output_messages.#.message.content"],
  },
  { ...pair("input.value", "output.value"), wraps: OPENINFERENCE_CALL },
  // OpenLLMetry, and OpenTelemetry itself, before messages were one attribute.
  {
    marker: "gen_ai.prompt.0.content",
    input: ["gen_ai.prompt.#.content"],
    output: [
      "gen_ai.completion.#.content",
      "gen_ai.completion.#.tool_calls.#.name",
      "gen_ai.completion.#.tool_calls.#.arguments",
    ],
  },
  {
    marker: "llm.prompts.0.content",
    input: ["llm.prompts.#.content"],
    output: ["llm.completions.#.content"],
  },
  pair("gen_ai.prompt", "gen_ai.completion"),
  pair("langfuse.observation.input", "langfuse.observation.output"),
  { marker: OUTPUT_MESSAGES, output: [OUTPUT_MESSAGES] },
];

export const SIDES: readonly Side[] = ["system", "input", "output"];
const SIDE_OF: ReadonlyMap<string, Side> = new Map(
  CONVENTIONS.flatMap((convention) =>
    SIDES.flatMap((side) => (convention[side] ?? []).map((key) => [key, side] as const)),
  ),
);

export const patternOf = (key: string): string => key.replace(/\.\d{1,4}(?=\.)/g, ".#");
export const isNumbered = (key: string): boolean => patternOf(key) !== key;

/** Undefined for an attribute that is no known part of a conversation. */
export function sideOf(key: string): Side | undefined {
  return SIDE_OF.get(key) ?? SIDE_OF.get(patternOf(key));
}

export function holdsMessages(key: string): boolean {
  return sideOf(key) === "input" || sideOf(key) === "output";
}
