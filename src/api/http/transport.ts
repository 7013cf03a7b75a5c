// JSON requests to one server: limited, retried where that is safe, and checked for shape.
import pRetry from "p-retry";
import type { Dispatcher } from "undici";
import type { ZodType } from "zod";
import { dispatcherFor } from "./dispatcher";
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

export class Transport {
  readonly timing: Timing;
  private readonly url: URL;
  private readonly key?: string;
  private readonly limiter: Limiter;
  private readonly dispatcher: Dispatcher;
  private stopped = false;

  constructor(
    { serverUrl, apiKey }: Endpoint,
    private readonly options: { timing?: Timing; log?(line: string): void } = {},
  ) {
    this.url = parseServerUrl(serverUrl);
    this.key = apiKey === undefined ? undefined : parseApiKey(apiKey);
    this.timing = options.timing ?? timingFromEnvironment();
    this.limiter = new Limiter(this.timing);
    this.dispatcher = dispatcherFor(this.url);
  }

  send<T>(request: Request<T>): Promise<T> {
    return pRetry(() => this.sendUnderLimit(request), {
      retries: request.retries ?? 4,
      minTimeout: this.timing.backoffMs,
      randomize: true,
      shouldRetry: (error) =>
        !this.stopped &&
        error instanceof ApiError &&
        (error.outcome === "not-sent" || (error.outcome === "unknown" && !request.once)),
    });
  }

  /** No further write or retry starts. What is in flight finishes, since a create must not be cut off. */
  stop(): void {
    this.stopped = true;
  }

  /** What is in flight fails. */
  close(): Promise<void> {
    this.stop();
    return this.dispatcher.destroy();
  }

  private async sendUnderLimit<T>(request: Request<T>): Promise<T> {
    const lane: Lane = request.guard ? "write" : "read";
    for (let refusals = 0; ; refusals++) {
      const done = await request.guard?.().catch(failBeforeSending);
      if (done !== undefined) return done;
      // Under a very low limit the guard would use up the allowance each time, so leave a gap after it.
      if (lane === "write" && refusals > 2) this.limiter.pause(refusals - 2);
      const result = await this.limiter.run(lane, () => this.attempt(request, lane));
      if (result) return result.value;
    }
  }

  /** Null after a rate limit that is worth waiting for. */
  private async attempt<T>(request: Request<T>, lane: Lane): Promise<{ value: T } | null> {
    const path = this.url.pathname.replace(/\/+$/, "") + request.path;
    const name = requestName(request.method, this.url.origin + path);
    if (this.stopped && lane === "write")
      throw new ApiError(say`${name} was not sent: the run was stopped.`, "not-sent");

    const start = Date.now();
    // Without the query, which holds names.
    const log = (result: string | number): void =>
      this.options.log?.(`${name}: ${result} in ${Date.now() - start} ms`);
    const reply = await this.exchange(request, path).catch((error: Error) => {
      log("no reply");
      throw networkError(name, error);
    });
    log(reply.status);
    if (reply.status !== 429) this.limiter.passed(lane);
    if (reply.status < 300) return { value: parseReply(name, reply, request.reply) };

    // Some servers quote the key that they refuse.
    const error = replyError(name, {
      ...reply,
      text: this.key ? reply.text.replaceAll(this.key, "[key]") : reply.text,
    });
    if (error.outcome !== "rate-limited" || this.stopped) throw error;
    if (this.limiter.refused(lane, error.retryAfterMs)) return null;
    const words = say`${error.words} The rate limit does not lift within ${this.timing.rateLimitMs / 1000} s: try again later.`;
    throw new ApiError(words, error.outcome, error.status, error.code, error.retryAfterMs);
  }

  private async exchange({ method, query, body, keyHeader }: Request<unknown>, path: string): Promise<Reply> {
    const response = await this.dispatcher.request({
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
      signal: AbortSignal.timeout(this.timing.replyMs),
    });
    return { status: response.statusCode, headers: response.headers, text: await response.body.text() };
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
