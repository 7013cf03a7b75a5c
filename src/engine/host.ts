// One provider process for every engine run of a command. It saves the engine several launches per run,
// needs no install, and lets all stacks share one rate limit.
import { fork, type ChildProcess } from "node:child_process";
import { HOSTED_FLAG, OVERRIDE_VARIABLE, type Connection, type HostedMessage } from "../plugin/hosting";
import { PROVIDER_SOURCE, providerBundle } from "../plugin/identity";

/** One stack's way to the provider. */
export interface ProviderLink {
  /** Points an engine run at it. */
  env: Record<string, string>;
  /** What the stack's provider blocks have resolved to so far. */
  connections: Connection[];
}

export class ProviderHost {
  private readonly child: ChildProcess;
  private readonly waiting: ((socket: string | null) => void)[] = [];
  private readonly connections = new Map<string, Connection[]>();
  /** The socket that the provider opens unasked, until a stack takes it. */
  private first: Promise<string | null> | null;

  constructor(override?: string) {
    this.child = fork(providerBundle(), [HOSTED_FLAG], {
      env: override ? { ...process.env, [OVERRIDE_VARIABLE]: override } : process.env,
      execArgv: [],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.child.on("message", (message: HostedMessage) => {
      if (message.type === "listening") return this.waiting.shift()?.(message.socket);
      const { type, socket, ...connection } = message;
      this.connections.get(socket)?.push(connection);
    });
    for (const event of ["error", "exit"]) {
      this.child.on(event, () => this.waiting.splice(0).forEach((resolve) => resolve(null)));
    }
    this.first = new Promise((resolve) => this.waiting.push(resolve));
  }

  /** Each stack gets a socket of its own, which tells us whose provider block a connection is. */
  async link(): Promise<ProviderLink> {
    const socket = await this.nextSocket();
    if (!socket) throw new Error("The provider stopped before it was ready.");
    const connections: Connection[] = [];
    this.connections.set(socket, connections);
    const address = { Network: "unix", String: socket };
    const provider = { Protocol: "grpc", ProtocolVersion: 6, Pid: this.child.pid, Test: true, Addr: address };
    return { env: { TF_REATTACH_PROVIDERS: JSON.stringify({ [PROVIDER_SOURCE]: provider }) }, connections };
  }

  close(): void {
    if (this.child.connected) this.child.disconnect();
    this.child.unref();
  }

  private nextSocket(): Promise<string | null> {
    const { first } = this;
    this.first = null;
    return (
      first ??
      new Promise((resolve) => {
        this.waiting.push(resolve);
        this.child.send("listen");
      })
    );
  }
}
