// Synthetic traces as several SDKs write them, with what the checks look for: failed calls, redacted content, files,
// content in other attributes, and parents that repeat a child's conversation.
import { times, type Random } from "./random";
import type { Stack } from "./stack";

type Values = Record<string, string | number>;

interface Batch {
  resource: object;
  scopeSpans: [{ spans: Record<string, unknown>[] }];
}

const SPANS_A_BATCH = 10;

const attributesOf = (values: Values): object[] =>
  Object.entries(values).map(([key, value]) => ({
    key,
    value: typeof value === "string" ? { stringValue: value } : { intValue: String(value) },
  }));

function conversation(random: Random): Values {
  const text = (role: string): object => ({ role, parts: [{ type: "text", content: random.paragraph() }] });
  const call = { type: "tool_call", id: random.hex(9), name: "find", arguments: { id: random.hex(6) } };
  const file = {
    type: "blob",
    modality: "image",
    mime_type: "image/png",
    content: random.hex(64).repeat(40),
  };
  const turns = times(random.skewed(1, 7), (turn) => text(turn % 2 ? "assistant" : "user"));
  const input = (...more: object[]): Values => ({
    "gen_ai.input.messages": JSON.stringify([...turns, ...more]),
  });
  const output = { "gen_ai.output.messages": JSON.stringify([text("assistant")]) };
  if (random.next() < 0.6) return { ...input(), ...output };
  return random.pick<Values>([
    { ...input({ role: "assistant", parts: [call] }), ...output },
    { ...input({ role: "user", parts: [file] }), ...output },
    { ...input(), ...output, "gen_ai.system_instructions": random.paragraph() },
    { ...input(), "error.type": "timeout" },
    { "gen_ai.input.messages": "[REDACTED]", "gen_ai.output.messages": "[REDACTED]" },
    { "input.value": JSON.stringify({ messages: turns }), "output.value": random.paragraph() },
  ]);
}

/** The live evals' services take turns. The spans began within `windowMs` before now. */
export function batchesOf(random: Random, { liveEvals }: Stack, spans: number, windowMs: number): Batch[] {
  const trace = (): Record<string, unknown>[] => {
    const start = Date.now() - random.below(windowMs);
    const attributes = attributesOf({
      "gen_ai.operation.name": "chat",
      "gen_ai.usage.output_tokens": random.below(900),
      "app.tier": random.pick(["free", "free", "pro"]),
      "app.route": `/v${1 + random.below(2)}/${random.hex(3)}`,
      "app.policy": random.sentence(),
      "user.id": random.hex(8),
      ...conversation(random),
    });
    const times = { startTimeUnixNano: `${start}000000`, endTimeUnixNano: `${start}900000` };
    const span = {
      traceId: random.hex(32),
      spanId: random.hex(16),
      name: "chat",
      kind: 3,
      ...times,
      attributes,
    };
    const child = { ...span, spanId: random.hex(16), parentSpanId: span.spanId };
    return random.next() < 0.1 ? [child, span] : [span];
  };
  return times(spans / SPANS_A_BATCH, (index) => ({
    resource: { attributes: attributesOf({ "service.name": liveEvals[index % liveEvals.length]!.service }) },
    scopeSpans: [{ spans: times(SPANS_A_BATCH, trace).flat().slice(0, SPANS_A_BATCH) }],
  }));
}

/** As the OpenTelemetry Collector writes them. */
export function asLines(batches: Batch[]): string {
  return batches.map((batch) => `${JSON.stringify({ resourceSpans: [batch] })}\n`).join("");
}

/** One indented document, with ids in base64 and kinds by name. */
export function asTempo(batches: Batch[]): string {
  const spelling = (key: string, value: unknown): unknown => {
    if (key === "kind") return "SPAN_KIND_CLIENT";
    return key.endsWith("Id") ? Buffer.from(String(value), "hex").toString("base64") : value;
  };
  return JSON.stringify({ batches }, spelling, 2);
}

export async function send(
  { url, apiKey }: { url: string; apiKey: string },
  batches: Batch[],
): Promise<void> {
  for (let first = 0; first < batches.length; first += 100) {
    const reply = await fetch(`${url}/telemetry/v1/traces`, {
      method: "POST",
      headers: { authorization: `Bearer ${apiKey}`, "content-type": "application/json" },
      body: JSON.stringify({ resourceSpans: batches.slice(first, first + 100) }),
    });
    if (!reply.ok) throw new Error(`The workspace refused the spans: ${await reply.text()}`);
  }
}
