// OpenTelemetry's GenAI messages as the text that a judge reads: one `role: text` for each message.
// Mistral documents that much. How other parts, other libraries' spellings and malformed values read is our
// choice: nothing but the bytes of an attachment is left out.

export const INPUT_MESSAGES = "gen_ai.input.messages";
export const OUTPUT_MESSAGES = "gen_ai.output.messages";

type Fields = Readonly<Record<string, unknown>>;

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function asText(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  try {
    return JSON.stringify(value, (_key, item: unknown) => (typeof item === "bigint" ? Number(item) : item));
  } catch {
    return "[nested too deeply]";
  }
}

/** A part may hold parts, as a tool's result does. Deeper ones are shown as JSON. */
const MAX_PART_DEPTH = 4;

const BOOKKEEPING =
  /^(type|role|name|toolName|index|status|state|id|\w+(_id|Id)|(finish|stop)_?reason|provider\w+|\w*metadata|cache_control|signature)$/i;

/** For a message or a part in a spelling that we do not know: its fields that say something, as JSON. */
function formatRest(fields: Fields): string {
  const rest = Object.entries(fields).filter(
    ([key, value]) => !BOOKKEEPING.test(key) && !/^(false|\[\]|\{\})?$/.test(asText(value)),
  );
  return rest.length > 0 ? asText(Object.fromEntries(rest)) : "";
}

const argumentsOf = (call: Fields): unknown => call.arguments ?? call.input ?? call.args;
const resultOf = (part: Fields): unknown => part.response ?? part.result ?? part.output ?? part.content;

/** Some libraries put the result beside the arguments. */
function formatCall(outer: Fields, depth = 0): string {
  const call = [outer.function, outer.custom].find(isFields) ?? outer;
  const hasResult = resultOf(outer) !== undefined;
  const args = argumentsOf(call) ?? (hasResult ? "" : formatRest(call));
  const text = `[tool call: ${asText(call.name ?? call.toolName)}(${asText(args)})]`;
  return hasResult ? `${text} ${formatResult(outer, depth)}` : text;
}

const isPart = (value: unknown): boolean => isFields(value) && formatterOf(value) !== undefined;

/** Text, a list of parts, or data. */
function formatContent(content: unknown, depth: number): string {
  return Array.isArray(content) && content.length > 0 && depth < MAX_PART_DEPTH && content.every(isPart)
    ? content.map((part) => formatPart(part, depth + 1)).join(" ")
    : asText(content);
}

function formatResult(part: Fields, depth: number): string {
  const result = resultOf(part) ?? formatRest(part);
  // Vercel wraps an output as {type, value}.
  const isWrapped = result === part.output && isFields(result) && "type" in result && "value" in result;
  return formatContent(isWrapped ? result.value : result, depth);
}

type Formatter = (part: Fields, depth: number) => string;

const FORMATTERS: [types: string, Formatter][] = [
  [
    "text input_text output_text summary_text refusal",
    (part, depth) => formatContent(part.content ?? part.text ?? part.refusal ?? formatRest(part), depth),
  ],
  [
    "reasoning thinking",
    (part, depth) =>
      `[reasoning: ${formatContent(part.content ?? part.text ?? part.thinking ?? part.summary, depth)}]`,
  ],
  ["tool_call tool-call tool_use toolUse function function_call functionCall", formatCall],
  [
    "tool_call_response tool-result tool_result toolResult function_call_output function_response functionResponse",
    formatResult,
  ],
  ["uri", (part) => `[${asText(part.modality ?? "uri")}: ${asText(part.uri)}]`],
  [
    "blob file image image_url audio document input_image input_audio input_file inlineData inline_data",
    ({ type, source }) =>
      `[${asText(type ?? "blob")}${isFields(source) && source.type === "text" ? `: ${asText(source.data)}` : ""}]`,
  ],
];
const BY_TYPE: ReadonlyMap<unknown, Formatter> = new Map(
  FORMATTERS.flatMap(([types, format]) => types.split(" ").map((type) => [type, format] as const)),
);

/** Gemini and Bedrock give a part no type, and put it under the type's name. */
function formatterOf(part: Fields): Formatter | undefined {
  if (part.type !== undefined) return BY_TYPE.get(part.type);
  if ("toolName" in part)
    return argumentsOf(part) === undefined && resultOf(part) !== undefined ? formatResult : formatCall;
  const name = Object.keys(part).find((key) => BY_TYPE.has(key));
  if (name === undefined) return undefined;
  const inner = part[name];
  if (isFields(inner)) return (_, depth) => BY_TYPE.get(name)!(inner, depth);
  return Object.keys(part).length === 1 ? BY_TYPE.get(name) : undefined;
}

function formatPart(part: unknown, depth = 0): string {
  if (!isFields(part)) return asText(part);
  const format = formatterOf(part);
  if (format) return format(part, depth);
  const { type, ...rest } = part;
  if (type === undefined) return asText(part);
  return Object.keys(rest).length > 0 ? `[${asText(type)}: ${asText(rest)}]` : `[${asText(type)}]`;
}

function listOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === "" || value == null ? [] : [value];
}

function formatMessage(message: unknown): string {
  if (!isFields(message)) return asText(message);
  // System instructions are bare parts, and so are the tool calls of OpenAI's Responses API.
  if (message.role === undefined && (isPart(message) || !(message.parts ?? message.content)))
    return formatPart(message);
  const { parts, content, refusal, reasoning_content, audio, ...rest } = message;
  const { tool_calls, toolCalls, function_call, toolInvocations, additional_kwargs, ...unknown } = rest;
  // LangChain keeps the provider's own form of the calls too.
  const raw = isFields(additional_kwargs) ? additional_kwargs.tool_calls : undefined;
  const calls = [tool_calls, toolCalls, function_call, toolInvocations, raw]
    .map(listOf)
    .find((it) => it.length > 0);
  const body = [parts, content, refusal, isFields(audio) ? audio.transcript : undefined]
    .map(listOf)
    .find((it) => it.length > 0);
  const texts = [
    reasoning_content ? formatPart({ type: "reasoning", content: reasoning_content }) : "",
    ...(body ?? []).map((part) => formatPart(part)),
    ...(calls ?? []).map((call) => (isFields(call) ? formatCall(call) : asText(call))),
  ];
  return `${asText(message.role ?? "unknown")}: ${texts.filter(Boolean).join(" ") || formatRest(unknown)}`;
}

/**
 * Formats a messages attribute: a list of `{role, parts}`, or its JSON. Any other value stays as it is, so that
 * the judge still reads a truncated one. A missing attribute gives undefined.
 */
function formatMessages(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  let messages: unknown = value;
  try {
    if (typeof value === "string") messages = JSON.parse(value);
  } catch {
    // Not JSON, so it is kept as text.
  }
  return Array.isArray(messages) ? messages.map(formatMessage).join("\n") : asText(value);
}

/** The messages of these attributes, by default the input and the output. Undefined if the span has none of them. */
export function formatTranscript(
  attributes: Fields,
  keys: readonly string[] = [INPUT_MESSAGES, OUTPUT_MESSAGES],
): string | undefined {
  const sides = keys.map((key) =>
    Object.hasOwn(attributes, key) ? formatMessages(attributes[key]) : undefined,
  );
  return sides.every((side) => side === undefined) ? undefined : sides.filter(Boolean).join("\n");
}
