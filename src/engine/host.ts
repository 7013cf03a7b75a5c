// One provider process for every engine run of a command. It saves the engine several launches per run,
// needs no install, and lets all stacks share one rate limit.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import type { Link, News } from "./plugin/hosting";
import { PROVIDER_SOURCE } from "./plugin/identity";
import { providerProcess } from "./provider-process";

/** One stack's way to the provider. */
export interface ProviderLink {
  /** Points an engine run at it. */
  env: Record<string, string>;
  /** Ask after each engine run. A provider that has died has none. */
  news(): Promise<Omit<News, "link">>;
  /** The engine runs of `work` meet a provider that only lets them mark what is sensitive. */
  forMarks<T>(work: () => Promise<T>): Promise<T>;
}

const NO_NEWS = { connections: [], problems: {}, unplaced: [] };

export class ProviderHost {
  private readonly child: ChildProcess;
  private readonly links: { server: Server; answer?(news: Omit<News, "link">): void }[] = [];
  /** Those that the provider has not taken over yet. */
  private readonly waiting = new Set<Socket>();

  /** `folder` must be the user's alone: it is what guards the sockets, which have no TLS. */
  constructor(
    private readonly folder: string,
    settings: NodeJS.ProcessEnv,
  ) {
    this.child = providerProcess(settings);
    this.child.on("message", (news: News) => this.links[news.link]!.answer?.(news));
    // Or the engine would wait for ever on a provider that has died.
    for (const event of ["error", "exit"]) this.child.on(event, () => this.close());
  }

  /** We listen in the provider's place, so that the engine can start while the provider still loads. */
  async link(): Promise<ProviderLink> {
    const link = this.links.length;
    const path = join(this.folder, `${link}.socket`);
    let marksOnly = false;
    const server = createServer({ pauseOnConnect: true }, (socket) => {
      this.waiting.add(socket);
      this.child.send({ link, marksOnly } satisfies Link, socket, (error) =>
        error ? socket.destroy() : this.waiting.delete(socket),
      );
    });
    this.links.push({ server });
    const news: ProviderLink["news"] = () =>
      new Promise((resolve) => {
        this.links[link]!.answer = resolve;
        this.child.send({ link } satisfies Link, (error) => error && resolve(NO_NEWS));
      });
    const forMarks: ProviderLink["forMarks"] = async (work) => {
      marksOnly = true;
      try {
        return await work();
      } finally {
        marksOnly = false;
        // The run has nothing to say that counts.
        await news();
      }
    };
    await once(server.listen(path), "listening");
    const address = { Network: "unix", String: path };
    const provider = { Protocol: "grpc", ProtocolVersion: 6, Pid: this.child.pid, Test: true, Addr: address };
    return {
      env: { TF_REATTACH_PROVIDERS: JSON.stringify({ [PROVIDER_SOURCE]: provider }) },
      news,
      forMarks,
    };
  }

  close(): void {
    for (const { server, answer } of this.links) {
      server.close();
      answer?.(NO_NEWS);
    }
    for (const socket of this.waiting) socket.destroy();
    if (this.child.connected) this.child.disconnect();
    this.child.unref();
  }
}
