// One provider process for every engine run of a command. It saves the engine several launches per run,
// needs no install, and lets all stacks share one rate limit.
import { fork, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { HOSTED_FLAG, OVERRIDE_VARIABLE, type Connection, type Link } from "./plugin/hosting";
import { PROVIDER_SOURCE, providerBundle } from "./plugin/identity";

/** One stack's way to the provider. */
export interface ProviderLink {
  /** Points an engine run at it. */
  env: Record<string, string>;
  /** What the stack's provider blocks have resolved to so far. */
  connections: Connection[];
}

export class ProviderHost {
  private readonly child: ChildProcess;
  private readonly links: { server: Server; connections: Connection[] }[] = [];
  /** Those that the provider has not taken over yet. */
  private readonly waiting = new Set<Socket>();

  /** `folder` must be the user's alone: it is what guards the sockets, which have no TLS. */
  constructor(
    private readonly folder: string,
    override?: string,
  ) {
    this.child = fork(providerBundle(), [HOSTED_FLAG], {
      env: override ? { ...process.env, [OVERRIDE_VARIABLE]: override } : process.env,
      execArgv: [],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.child.on("message", ({ link, ...connection }: Link & Connection) =>
      this.links[link]!.connections.push(connection),
    );
    // Or the engine would wait for ever on a provider that has died.
    for (const event of ["error", "exit"]) this.child.on(event, () => this.close());
  }

  /** We listen in the provider's place, so that the engine can start while the provider still loads. */
  async link(): Promise<ProviderLink> {
    const link = this.links.length;
    const path = join(this.folder, `${link}.socket`);
    const server = createServer({ pauseOnConnect: true }, (socket) => {
      this.waiting.add(socket);
      this.child.send({ link } satisfies Link, socket, (error) =>
        error ? socket.destroy() : this.waiting.delete(socket),
      );
    });
    const connections: Connection[] = [];
    this.links.push({ server, connections });
    await once(server.listen(path), "listening");
    const address = { Network: "unix", String: path };
    const provider = { Protocol: "grpc", ProtocolVersion: 6, Pid: this.child.pid, Test: true, Addr: address };
    return { env: { TF_REATTACH_PROVIDERS: JSON.stringify({ [PROVIDER_SOURCE]: provider }) }, connections };
  }

  close(): void {
    for (const { server } of this.links) server.close();
    for (const socket of this.waiting) socket.destroy();
    if (this.child.connected) this.child.disconnect();
    this.child.unref();
  }
}
