// The life of the provider's process: started by the engine, or hosted by the CLI.
import { ServerCredentials } from "@grpc/grpc-js";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { HostedMessage } from "../../src/plugin/hosting";
import { grpcServer, type Handlers } from "./grpc";

const MAGIC_COOKIE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
/** A socket's path may have about 100 bytes. */
const LONGEST_TEMP_PATH = 70;

/** The folder is the user's alone, which is what guards a socket without TLS. */
async function listen(onConnection: (socket: Socket) => void): Promise<string> {
  const folder = mkdtempSync(
    join(Buffer.byteLength(tmpdir()) > LONGEST_TEMP_PATH ? "/tmp" : tmpdir(), "evalform-"),
  );
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  // Signals reach the whole process group. The engine decides when to stop, so that a create in flight is kept.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => undefined);
  const path = join(folder, "socket");
  await once(createServer(onConnection).listen(path), "listening");
  return path;
}

export async function serveEngine(handlers: Handlers): Promise<void> {
  const clientCertificate = process.env.PLUGIN_CLIENT_CERT;
  if (process.env.TF_PLUGIN_MAGIC_COOKIE !== MAGIC_COOKIE || !clientCertificate) {
    throw new Error("This is a Terraform and OpenTofu provider. Run `evalform --help` to see how to use it.");
  }
  // An engine that is killed outright says no goodbye.
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && process.exit(1), 200).unref();

  const { key, pem, der } = await (await import("./certificate")).newCertificate();
  const credentials = ServerCredentials.createSsl(
    Buffer.from(clientCertificate),
    [{ private_key: key, cert_chain: pem }],
    true,
  );
  const server = grpcServer(handlers, credentials, () => process.exit(0));
  const path = await listen((socket) => server.injectConnection(socket));
  process.stdout.write(`1|6|unix|${path}|grpc|${der.toString("base64").replace(/=+$/, "")}\n`);
}

export function tellHost(message: HostedMessage): void {
  process.send?.(message);
}

/** The engine opens one connection for each provider block and each of its passes. Each gets a session. */
export async function serveHost(newHandlers: () => Handlers): Promise<void> {
  if (!process.connected) process.exit(1);
  process.on("disconnect", () => process.exit(0));
  const socket = await listen((connection) =>
    grpcServer(newHandlers(), ServerCredentials.createInsecure(), () => undefined).injectConnection(
      connection,
    ),
  );
  tellHost({ type: "listening", socket });
}
