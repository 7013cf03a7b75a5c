// Synthetic spans, and a chat server that answers as a test scripts it.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterTest } from "./support";

export const TRACES = "/telemetry/v1/traces";

const pairs = (attributes: object) =>
  Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === "number" ? { doubleValue: value } : { stringValue: value },
  }));

export function span(attributes = {}, time = Date.now()) {
  return {
    traceId: randomBytes(16).toString("hex"),
    spanId: randomBytes(8).toString("hex"),
    name: "chat",
    startTimeUnixNano: `${time}000000`,
    endTimeUnixNano: `${time + 5}000000`,
    attributes: pairs(attributes),
  };
}

export function batch(spans: object[], resource: object = { "service.name": "refunds" }) {
  return { resourceSpans: [{ resource: { attributes: pairs(resource) }, scopeSpans: [{ spans }] }] };
}

/** `answer` gives the verdict, the raw content, or a status. */
export async function chatServer(answer: (prompt: string, body) => unknown) {
  const prompts: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    prompts.push(body.messages[0].content);
    const reply = await answer(body.messages[0].content, body);
    if (typeof reply === "number") return void response.writeHead(reply).end();
    const content = typeof reply === "string" ? reply : JSON.stringify({ reason: "Scripted.", ...reply });
    response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterTest(() => server.close().closeAllConnections());
  return { serverUrl: `http://127.0.0.1:${server.address().port}`, prompts };
}
