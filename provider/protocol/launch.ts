// The life of the provider's process: started by the engine, or hosted by the CLI.
import { ServerCredentials } from "@grpc/grpc-js";
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { join } from "node:path";
import type { Link, News } from "../../src/engine/plugin/hosting";
import { privateFolder } from "../../src/engine/plugin/private-folder";
import { grpcServer, type Handlers } from "./grpc";

const MAGIC_COOKIE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";

/** Signals reach the whole process group. The engine decides when we exit, so that a create in flight is kept. */
function ignoreSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => undefined);
}

export async function serveEngine(handlers: Handlers): Promise<void> {
  const clientCertificate = process.env.PLUGIN_CLIENT_CERT;
  if (process.env.TF_PLUGIN_MAGIC_COOKIE !== MAGIC_COOKIE || !clientCertificate) {
    throw new Error("This is a Terraform and OpenTofu provider. Run `evalform --help` to see how to use it.");
  }
  ignoreSignals();
  // While `apply` is still planning, the engine passes no stop on.
  for (const signal of ["SIGINT", "SIGTERM"])
    process.on(signal, () => void handlers.stopProvider({} as never));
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
  const path = join(privateFolder(), "socket");
  await once(createServer((socket) => server.injectConnection(socket)).listen(path), "listening");
  process.stdout.write(`1|6|unix|${path}|grpc|${der.toString("base64").replace(/=+$/, "")}\n`);
}

/** The engine opens one connection for each provider block and each of its passes. Each gets a session. */
export function serveHost(
  newHandlers: (link: Link) => Handlers,
  takeNews: (link: Link) => Promise<News>,
): void {
  if (!process.connected) process.exit(1);
  process.on("disconnect", () => process.exit(0));
  ignoreSignals();
  process.on("message", (link: Link, socket) => {
    // With a callback, a host that has gone already is no crash.
    if (!socket) return void takeNews(link).then((news) => process.send?.(news, () => undefined));
    const server = grpcServer(newHandlers(link), ServerCredentials.createInsecure(), () => undefined);
    server.injectConnection(socket as Socket);
  });
}
