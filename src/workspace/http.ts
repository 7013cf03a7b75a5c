// The socket side: requests in, replies out, on loopback only.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import readBody from "raw-body";
import { Refusal } from "./errors";

export const MAX_BODY_BYTES = 16 * 1024 * 1024;
export const PROTOBUF = "application/x-protobuf";

export interface Call {
  id: string;
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** Bytes go out as they are, anything else as JSON. */
  body?: unknown;
  /** Why the request was refused, for a client that reads no JSON. */
  reason?: string;
}

/** Null drops the connection. */
export type Handler = (call: Call) => Promise<Reply | null>;

export interface Listener {
  port: number;
  url: string;
  close(): Promise<void>;
}

export function mediaType({ headers }: Pick<Call, "headers">): string {
  return (headers["content-type"] ?? "").split(";")[0]!.trim().toLowerCase();
}

export function jsonOf({ bytes }: Call): unknown {
  try {
    return bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
  } catch (error) {
    throw new Refusal(422, "VALIDATION_ERROR", `The body is not JSON: ${(error as Error).message}`);
  }
}

export function errorReply(error: unknown, requestId: string): Reply {
  const refusal =
    error instanceof Refusal ? error : new Refusal(500, "UNKNOWN_ERROR", (error as Error).message);
  return { status: refusal.status, body: refusal.body(requestId), reason: refusal.message };
}

async function readCall(request: IncomingMessage, id: string): Promise<Call> {
  const { host = "" } = request.headers;
  // A web page can reach loopback under its own domain's name, and the key is no secret.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host)) {
    throw new Refusal(421, null, "The local workspace answers to 127.0.0.1 and localhost only", "gateway");
  }
  const bytes = await readBody(request, { limit: MAX_BODY_BYTES }).catch(() => {
    request.resume();
    throw new Refusal(413, null, `The body must arrive whole, in at most ${MAX_BODY_BYTES} bytes`, "gateway");
  });
  return {
    id,
    method: request.method!,
    url: new URL(`http://${host}${request.url}`),
    headers: request.headers,
    bytes,
  };
}

/** OTLP answers in the request's own encoding, and a failure with a google.rpc.Status. */
async function encodedFor(request: IncomingMessage, reply: Reply): Promise<Reply> {
  if (reply.reason === undefined || mediaType(request) !== PROTOBUF) return reply;
  const { Writer } = (await import("protobufjs/minimal")).default;
  // The tag of its message (2).
  const body = Writer.create().uint32(0x12).string(reply.reason).finish();
  return { ...reply, headers: { ...reply.headers, "content-type": PROTOBUF }, body };
}

async function answer(request: IncomingMessage, response: ServerResponse, handler: Handler): Promise<void> {
  const id = randomUUID();
  const reply = await readCall(request, id)
    .then(handler)
    .catch((error) => errorReply(error, id));
  if (!reply) return void response.destroy();
  const { status, headers, body } = await encodedFor(request, reply);
  response.writeHead(status, { "content-type": "application/json", "x-request-id": id, ...headers });
  response.end(body instanceof Uint8Array ? body : JSON.stringify(body));
}

export async function listen(port: number, handler: Handler): Promise<Listener> {
  // Longer than clients keep an idle connection, so that they never send on one that is closing.
  const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
    answer(request, response, handler).catch(() => response.destroy());
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE" ? new Error(`Port ${port} is in use. Choose another.`) : error;
  });
  const bound = (server.address() as AddressInfo).port;
  return {
    port: bound,
    url: `http://127.0.0.1:${bound}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
