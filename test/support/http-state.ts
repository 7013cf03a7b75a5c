// The engine's http backend on loopback, with a lock: a state that no job keeps among its own files.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export async function startHttpState() {
  const kept = { state: "", lock: "" };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.method === "LOCK" && kept.lock) return response.writeHead(423).end(kept.lock);
    if (request.method === "LOCK") kept.lock = body;
    if (request.method === "UNLOCK") kept.lock = "";
    if (request.method === "POST") kept.state = body;
    response.end(request.method === "GET" ? kept.state : "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const settings = ["address", "lock_address", "unlock_address"].map((name) => `  ${name} = "${url}"\n`);
  return {
    kept,
    /** For the inside of the `terraform` block. */
    backend: `backend "http" {\n${settings.join("")}}`,
    close: () => once(server.close(), "close"),
  };
}

export type HttpState = Awaited<ReturnType<typeof startHttpState>>;
