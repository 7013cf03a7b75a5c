// Stands before a workspace and amends its replies, as a server with features that we do not model would answer.
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

const servers: Server[] = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

/** `amend` sees every object inside each reply, and may change it in place. Gives the relay's URL. */
export async function relay(target: string, amend: (object: Record<string, never>) => void): Promise<string> {
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const reply = await fetch(target + request.url, {
      method: request.method,
      headers: { authorization: request.headers.authorization!, "content-type": "application/json" },
      body: body.length > 0 ? body : null,
    });
    const text = await reply.text();
    const amended =
      text && JSON.parse(text, (_, value) => (value?.constructor?.name === "Object" && amend(value), value));
    response
      .writeHead(reply.status, { "content-type": "application/json" })
      .end(text && JSON.stringify(amended));
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
