// OpenTelemetry's GenAI messages as the text that a judge reads: one `role: text` for each message.
// Mistral documents that much. How other parts and malformed values read is our choice.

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

function formatPart(part: unknown): string {
  if (!isFields(part)) return asText(part);
  switch (part.type) {
    case "text":
      return asText(part.content ?? part.text);
    case "reasoning":
      return `[reasoning: ${asText(part.content)}]`;
    case "uri":
      return `[${asText(part.modality ?? "uri")}: ${asText(part.uri)}]`;
    case "tool_call":
      return `[tool call: ${asText(part.name)}(${asText(part.arguments)})]`;
    case "tool_call_response":
      return asText(part.response);
    default:
      return `[${asText(part.type)}]`;
  }
}

function formatMessage(message: unknown): string {
  if (!isFields(message)) return asText(message);
  const parts = [message.parts ?? message.content].flat();
  return `${asText(message.role ?? "unknown")}: ${parts.map(formatPart).join(" ")}`;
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
