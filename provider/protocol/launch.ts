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
function socketFolder(): string {
  const folder = mkdtempSync(
    join(Buffer.byteLength(tmpdir()) > LONGEST_TEMP_PATH ? "/tmp" : tmpdir(), "evalform-"),
  );
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  // Signals reach the whole process group. The engine decides when to stop, so that a create in flight is kept.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => undefined);
  return folder;
}

async function listen(path: string, onConnection: (socket: Socket) => void): Promise<void> {
  await once(createServer(onConnection).listen(path), "listening");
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
  const path = join(socketFolder(), "socket");
  await listen(path, (socket) => server.injectConnection(socket));
  process.stdout.write(`1|6|unix|${path}|grpc|${der.toString("base64").replace(/=+$/, "")}\n`);
}

export function tellHost(message: HostedMessage): void {
  // With a callback, a host that has gone already is no crash.
  process.send?.(message, () => undefined);
}

/** The engine opens one connection for each provider block and each of its passes. Each gets a session. */
export async function serveHost(newHandlers: (socket: string) => Handlers): Promise<void> {
  if (!process.connected) process.exit(1);
  process.on("disconnect", () => process.exit(0));
  const folder = socketFolder();
  let count = 0;
  const open = async (): Promise<void> => {
    const socket = join(folder, String(count++));
    await listen(socket, (connection) =>
      grpcServer(newHandlers(socket), ServerCredentials.createInsecure(), () => undefined).injectConnection(
        connection,
      ),
    );
    tellHost({ type: "listening", socket });
  };
  process.on("message", () => void open());
  await open();
}
