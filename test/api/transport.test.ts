import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import * as z from "zod";
import { Transport } from "../../src/api/http/transport";

const KEY = "sk-secret";
const timing = { replyMs: 5000, searchMs: 100, backoffMs: 1, rateLimitMs: 3000 };
const GET = { method: "GET", path: "/x", reply: z.object({ ok: z.boolean() }) } as const;
const servers: Server[] = [];
afterAll(() => servers.forEach((server) => (server.close(), server.closeAllConnections())));

async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  const serverUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { server, serverUrl, transport: new Transport({ serverUrl, apiKey: `${KEY}\n` }, { timing }) };
}

test.each([
  [
    422,
    { detail: { message: "Bad filter", error_code: "VALIDATION_ERROR" } },
    "Bad filter (VALIDATION_ERROR, request id r-1).",
  ],
  [
    422,
    { detail: [{ loc: ["body", "name"], msg: "Too long", type: "x" }] },
    "body.name: Too long (request id r-1).",
  ],
  [401, { detail: `Invalid API Key ${KEY}` }, "Invalid API Key [key] (request id r-1). The API key is wrong"],
  [404, { message: "no Route matched" }, "no Route matched (request id r-1). That answer is from a gateway"],
  [
    400,
    { object: "error", message: "Nope", type: "x", param: null, code: "1" },
    "400 Bad Request: Nope (request id r-1).",
  ],
  [502, "<html>\n Bad gateway</html>", "502 Bad Gateway: <html> Bad gateway</html>"],
  [302, "", "302 Found (request id r-1). That answer is from a gateway"],
  [200, { ok: "yes" }, "200 with an unexpected body (ok:"],
])("a %i with %j becomes a sentence", async (status, body, sentence) => {
  const { transport } = await serve((_, response) =>
    response
      .writeHead(status, { "x-request-id": "r-1" })
      .end(typeof body === "string" ? body : JSON.stringify(body)),
  );
  await expect(transport.send(GET)).rejects.toThrow(sentence);
});

test("an outage is retried, but not for a request that may be sent once", async () => {
  let requests = 0;
  const { transport } = await serve((_, response) =>
    response.writeHead(++requests % 3 ? 503 : 200).end('{"ok":true}'),
  );
  expect(await transport.send(GET)).toEqual({ ok: true });
  await expect(transport.send({ ...GET, method: "POST", once: true })).rejects.toMatchObject({
    outcome: "unknown",
  });
  expect(requests).toBe(4);
});

test("one request's Retry-After holds back the others", async () => {
  const arrivals: number[] = [];
  const { transport, server } = await serve((_, response) =>
    response
      .writeHead(arrivals.push(Date.now()) === 1 ? 429 : 200, { "retry-after": "1" })
      .end('{"ok":true}'),
  );
  const first = transport.send(GET);
  await once(server, "request");
  await new Promise((resolve) => setTimeout(resolve, 500));
  await Promise.all([first, transport.send(GET)]);
  expect(arrivals.slice(1).map((time) => time - arrivals[0]! >= 990)).toEqual([true, true]);
});

test("a rate limit that does not lift ends at the deadline, even if the guard's reads pass", async () => {
  const { transport } = await serve(({ method }, response) =>
    response.writeHead(method === "GET" ? 200 : 429).end('{"ok":true}'),
  );
  const guard = () => transport.send(GET).then(() => undefined);
  await expect(transport.send({ ...GET, method: "PUT", guard })).rejects.toThrow("does not lift within 3 s");
});

test("HTTPS goes through the proxy of the environment, which sees no key; loopback does not", async () => {
  const proxy = await serve((_, response) => response.writeHead(500).end());
  const tunnels: string[] = [];
  proxy.server.on("connect", (request, socket) => {
    tunnels.push(`${request.url} ${request.headers.authorization}`);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  process.env.HTTPS_PROXY = process.env.HTTP_PROXY = proxy.serverUrl;
  try {
    const remote = new Transport({ serverUrl: "https://mistral.invalid", apiKey: KEY }, { timing });
    await expect(remote.send({ ...GET, retries: 0 })).rejects.toMatchObject({ outcome: "not-sent" });
    const local = await serve((_, response) => response.end('{"ok":true}'));
    expect(await local.transport.send(GET)).toEqual({ ok: true });
    expect(tunnels).toEqual(["mistral.invalid:443 undefined"]);
  } finally {
    delete process.env.HTTPS_PROXY;
    delete process.env.HTTP_PROXY;
  }
});

test.each([
  "http://mistral.invalid",
  "http://127.0.0.1.invalid",
  "https://me:secret@mistral.invalid",
  "mistral.invalid",
])("the server URL %s is refused", (serverUrl) =>
  expect(() => new Transport({ serverUrl, apiKey: KEY })).toThrow(/^(?!.*secret).*(plain HTTP|server URL)/),
);

describe("a stop", () => {
  const HOUR = 3_600_000;
  const patient = (serverUrl, backoffMs = 1) =>
    new Transport({ serverUrl }, { timing: { ...timing, backoffMs, replyMs: HOUR, rateLimitMs: 9 * HOUR } });

  test.each([
    ["a rate limit", 1, (response) => response.writeHead(429, { "retry-after": "3600" }).end()],
    ["a retry", HOUR, (response) => response.writeHead(503).end()],
    ["the reply to a read", 1, () => undefined],
  ])("ends the wait for %s, and nothing more is sent", async (_, backoffMs, answer) => {
    const methods = [];
    const { serverUrl, server } = await serve(
      ({ method }, response) => (methods.push(method), answer(response)),
    );
    const transport = patient(serverUrl, backoffMs);
    const guard = () => transport.send(GET).then(() => undefined);
    const write = transport.send({ ...GET, method: "PUT", guard });
    await once(server, "request");
    setTimeout(() => transport.stop(), 50);
    await expect(write).rejects.toThrow();
    expect(methods).toEqual(["GET"]);
  });

  test("lets a write in flight finish", async () => {
    const { serverUrl } = await serve((_, response) => {
      transport.stop();
      setTimeout(() => response.end('{"ok":true}'), 20);
    });
    const transport = patient(serverUrl);
    expect(await transport.send({ ...GET, method: "POST", guard: async () => undefined })).toEqual({
      ok: true,
    });
  });
});
