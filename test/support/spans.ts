import { createServer } from "node:http";
import { json } from "node:stream/consumers";

function anyValue(value) {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (typeof value === "number")
    return Number.isInteger(value) ? { intValue: String(value) } : { doubleValue: value };
  return typeof value === "boolean" ? { boolValue: value } : { stringValue: value };
}

export const keyValues = (attributes) =>
  Object.entries(attributes).map(([key, value]) => ({ key, value: anyValue(value) }));

export const messages = (role, content) => JSON.stringify([{ role, parts: [{ type: "text", content }] }]);

let spanNumber = 0;

/** An OTLP request with one span, which starts at `ms`. */
export function request(attributes, ms = 1_800_000_000_000) {
  const spanId = (++spanNumber).toString(16).padStart(16, "0");
  const time = `${Math.round(ms)}000000`;
  const span = {
    traceId: spanId + spanId,
    spanId,
    name: "chat",
    startTimeUnixNano: time,
    endTimeUnixNano: time,
  };
  return { resourceSpans: [{ scopeSpans: [{ spans: [{ ...span, attributes: keyValues(attributes) }] }] }] };
}

export const jsonLines = (requests) => requests.map((one) => `${JSON.stringify(one)}\n`).join("");

export const completion = (content, finish_reason = "stop") => ({
  choices: [{ message: { role: "assistant", content }, finish_reason }],
});

const servers = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

/** A chat API on loopback. `script` gives `{status, headers, body}`, an answer for the model to give, or nothing to hang. */
export async function chatServer(script) {
  const calls = [];
  const server = createServer(async (incoming, response) => {
    const body = await json(incoming);
    calls.push({ path: incoming.url, key: incoming.headers.authorization, body });
    const step = script(body, calls.length);
    if (!step) return;
    const reply = "status" in step ? step : { status: 200, body: completion(JSON.stringify(step)) };
    response.writeHead(reply.status, reply.headers).end(JSON.stringify(reply.body ?? {}));
  });
  servers.push(server);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}`, calls };
}
