// JSON requests to one server: limited, retried where that is safe, and checked for shape.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Dispatcher } from "undici";
import type { ZodType } from "zod";
import { parseApiKey, parseServerUrl, type Endpoint } from "./endpoint";
import { ApiError, networkError, replyError, requestName, type Reply } from "./errors";
import { Limiter, type Lane } from "./limiter";
import { timingFromEnvironment, type Timing } from "./timing";
import { aside, say, type Words } from "../../model/words";

/** Runs before each attempt at a write. It throws to stop it, or gives the result if there is nothing left to do. */
export type Guard<T> = () => Promise<T | undefined>;

export interface Request<T> {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: Record<string, string | number | undefined>;
  body?: unknown;
  reply: ZodType<T>;
  guard?: Guard<T>;
  /** A header that gets the key too. */
  keyHeader?: string;
  /** Never sent again once it may have arrived. */
  once?: boolean;
  /** After an outage or a lost reply. Rate limits are waited out and do not count. */
  retries?: number;
}

/** Null after a rate limit that is worth waiting for. */
type Result<T> = { value: T } | null;

export class Transport {
  readonly timing: Timing;
  private readonly url: URL;
  private readonly key?: string;
  private readonly limiter: Limiter;
  /** Made at the first request, since the HTTP client is slow to load and many runs send none. */
  private dispatcher?: Promise<Dispatcher>;
  private closed = false;
  private readonly stopping = new AbortController();

  constructor(
    { serverUrl, apiKey }: Endpoint,
    private readonly options: { timing?: Timing; limiter?: Limiter; log?(line: string): void } = {},
  ) {
    this.url = parseServerUrl(serverUrl);
    this.key = apiKey === undefined ? undefined : parseApiKey(apiKey);
    this.timing = options.timing ?? timingFromEnvironment();
    this.limiter = options.limiter ?? new Limiter(this.timing);
    setMaxListeners(0, this.stopping.signal);
  }

  /** Whether the server has lately limited the rate, so that each request saved is time saved. */
  get isLimited(): boolean {
    return this.limiter.isLimited;
  }

  async send<T>(request: Request<T>): Promise<T> {
    for (let retry = 0; ; retry++) {
      try {
        return await this.sendUnderLimit(request);
      } catch (error) {
        const outcome = error instanceof ApiError && error.outcome;
        const isSafe = outcome === "not-sent" || (outcome === "unknown" && !request.once);
        const backoffMs = this.timing.backoffMs * 2 ** retry * (1 + Math.random());
        if (!isSafe || retry >= (request.retries ?? 4) || !(await this.wait(backoffMs))) throw error;
      }
    }
  }

  /** Ends once the reads that are queued now have left. */
  turn(): Promise<void> {
    return this.limiter.run("read", async () => undefined);
  }

  /** False, at once, when the run is stopped. */
  wait(ms: number): Promise<boolean> {
    return sleep(ms, true, { signal: this.stopping.signal }).catch(() => false);
  }

  /**
   * Ends every wait and every read. A write in flight finishes, since a create must not be cut off, and the reads
   * that follow it get one short try.
   */
  stop(): void {
    this.stopping.abort(new Error("the run was stopped"));
    this.limiter.lift();
  }

  /** What is in flight fails. */
  async close(): Promise<void> {
    this.stop();
    this.closed = true;
    await (await this.dispatcher)?.destroy();
  }

  get stopped(): boolean {
    return this.stopping.signal.aborted;
  }

  private async sendUnderLimit<T>(request: Request<T>): Promise<T> {
    const { guard } = request;
    const isLastLook = this.stopped;
    for (let refusals = 0; ; refusals++) {
      const result = await (guard
        ? this.limiter.admit(() => this.guardedAttempt(request, guard, refusals))
        : this.limiter.run("read", () => this.attempt(request, "read", isLastLook)));
      if (result) return result.value;
    }
  }

  /** Null too for a write that has waited so long that its guard must look again. */
  private async guardedAttempt<T>(
    request: Request<T>,
    guard: Guard<T>,
    refusals: number,
  ): Promise<Result<T>> {
    const done = this.stopped ? undefined : await guard().catch(failBeforeSending);
    if (done !== undefined) return { value: done };
    // Under a very low limit the guard would use up the allowance each time, so leave a gap after it.
    if (refusals > 2) this.limiter.pause(refusals - 2);
    const staleAt = refusals > 2 ? Infinity : performance.now() + this.timing.replyMs / 5;
    return this.limiter.run("write", async () =>
      performance.now() > staleAt ? null : this.attempt(request, "write"),
    );
  }

  private async attempt<T>(request: Request<T>, lane: Lane, isLastLook = false): Promise<Result<T>> {
    const path = this.url.pathname.replace(/\/+$/, "") + request.path;
    const name = requestName(request.method, this.url.origin + path);
    if (this.closed || (this.stopped && !isLastLook))
      throw new ApiError(say`${name} was not sent: the run was stopped.`, "not-sent");

    this.limiter.sending();
    const start = performance.now();
    // Without the query, which holds names.
    const log = (result: string | number): void =>
      this.options.log?.(`${name}: ${result} in ${Math.round(performance.now() - start)} ms`);
    const replyMs = isLastLook ? Math.ceil(this.timing.replyMs / 15) : this.timing.replyMs;
    const stop = lane === "read" && !isLastLook ? this.stopping.signal : undefined;
    const reply = await within(replyMs, stop, (signal) => this.exchange(request, path, signal)).catch(
      (error: Error) => {
        log("no reply");
        throw networkError(name, error);
      },
    );
    log(reply.status);
    if (reply.status !== 429) this.limiter.passed(lane, start);
    if (reply.status < 300) return { value: parseReply(name, reply, request.reply) };

    // Some servers quote the key that they refuse.
    const error = replyError(name, {
      ...reply,
      text: this.key ? reply.text.replaceAll(this.key, "[key]") : reply.text,
    });
    if (error.outcome !== "rate-limited" || this.stopped) throw error;
    if (this.limiter.refused(lane, start, error.retryAfterMs)) return null;
    const words = say`${error.words} The rate limit does not lift within ${this.timing.rateLimitMs / 1000} s: try again later.`;
    throw new ApiError(words, error.outcome, error.status, error.code, error.retryAfterMs);
  }

  private async exchange(
    { method, query, body, keyHeader }: Request<unknown>,
    path: string,
    signal: AbortSignal,
  ): Promise<Reply> {
    this.dispatcher ??= import("./dispatcher").then(({ dispatcherFor }) => dispatcherFor(this.url));
    const dispatcher = await this.dispatcher;
    const response = await dispatcher.request({
      origin: this.url.origin,
      path,
      method,
      query: query && Object.fromEntries(Object.entries(query).filter(([, value]) => value !== undefined)),
      headers: {
        accept: "application/json",
        "user-agent": "evalform",
        ...(this.key && { authorization: `Bearer ${this.key}` }),
        ...(this.key && keyHeader && { [keyHeader]: this.key }),
        ...(body !== undefined && { "content-type": "application/json" }),
      },
      body: body === undefined ? null : JSON.stringify(body),
      signal,
    });
    return { status: response.statusCode, headers: response.headers, text: await response.body.text() };
  }
}

/** `AbortSignal.any` would not do: on Node 20 the garbage collector can take its timeout away. */
async function within<T>(
  ms: number,
  stop: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(new Error(`timeout after ${ms / 1000} s`)), ms);
  const onStop = (): void => controller.abort(stop!.reason);
  stop?.addEventListener("abort", onStop);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    stop?.removeEventListener("abort", onStop);
  }
}

/** A guard's reads have had their own retries, and their failure says nothing about the write. */
function failBeforeSending(error: unknown): never {
  throw error instanceof ApiError ? new ApiError(error.words, "refused") : error;
}

function parseReply<T>(name: Words, { status, text }: Reply, schema: ZodType<T>): T {
  let fault = say`a body that is not JSON. Check the server URL and the proxy settings`;
  try {
    const { data, error } = schema.safeParse(text === "" ? null : JSON.parse(text));
    if (!error) return data;
    fault = say`an unexpected body${aside(` (${error.issues[0]?.path.join(".")}: ${error.issues[0]?.message})`)}`;
  } catch {
    // The parser's message would quote the body.
  }
  throw new ApiError(say`${name} answered ${status} with ${fault}.`, "unknown", status);
}
