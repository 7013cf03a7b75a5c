// Failures on demand, for tests.
import { STATUS_CODES } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { noRoute, rateLimited, Refusal, unauthorized, type ErrorShape } from "./errors";
import { errorReply, type Call, type Reply } from "./http";

export interface LoggedRequest {
  method: string;
  /** Such as "/v1/observability/scorers". */
  path: string;
  query: Record<string, string>;
  /** The JSON that was sent, if any. */
  body: unknown;
  /** What the client was told: 0 until then, and for a dropped connection. */
  status: number;
}

export interface Fault {
  method?: string;
  /** A part of the path, or a pattern for it. */
  path?: string | RegExp;
  /** Lets this many matching requests pass first. */
  skip?: number;
  /** How many requests it strikes: 1 by default, `Infinity` for all. */
  times?: number;

  /** Answers with this error. A 404 is the API's own, unless `shape` is "gateway". */
  status?: number;
  /** The form of the error's body. By default, the usual one for the status. */
  shape?: ErrorShape;
  /** The Retry-After header: seconds, or a date. */
  retryAfter?: number | string;
  /** Closes the connection with no answer. */
  drop?: boolean;
  /** Answers 200 with a page of HTML, as a captive proxy does. */
  notJson?: boolean;

  /** With `status`, `drop` or `notJson`: the write is made first. By default it is never made. */
  commit?: boolean;
  /** With `status`, `drop` or `notJson`: the write is made this long after the client has seen the failure. */
  commitAfterMs?: number;
  /** Holds the reply back for this long, after any commit. */
  delayMs?: number;
  /** Runs when the request has arrived, before anything else. */
  before?: (request: LoggedRequest) => unknown;
  /** Runs after the commit, if there is one, and before the reply. */
  after?: (request: LoggedRequest) => unknown;
}

function usualRefusal(status: number, path: string): Refusal {
  if (status === 401) return unauthorized();
  if (status === 429) return rateLimited();
  const text = STATUS_CODES[status] ?? "Error";
  if (status > 500) return new Refusal(status, null, text, "gateway");
  const missing = path.includes("/scorers") ? "SCORER_NOT_FOUND" : "PIPELINE_NOT_FOUND";
  const codes: Record<number, string> = { 403: "AUTH_FORBIDDEN", 404: missing, 408: "DATABASE_TIMEOUT" };
  return new Refusal(status, codes[status] ?? "UNKNOWN_ERROR", text);
}

/** Undefined when the fault leaves the reply as it is. */
function failureOf(
  { status, shape, retryAfter, drop, notJson }: Fault,
  call: Call,
): Reply | null | undefined {
  if (drop) return null;
  if (notJson) {
    return {
      status: 200,
      headers: { "content-type": "text/html" },
      body: Buffer.from("<html>Sign in</html>"),
    };
  }
  if (status === undefined) return undefined;
  const usual = status === 404 && shape === "gateway" ? noRoute() : usualRefusal(status, call.url.pathname);
  const reply = errorReply(new Refusal(status, usual.code, usual.message, shape ?? usual.shape), call.id);
  return retryAfter === undefined ? reply : { ...reply, headers: { "retry-after": String(retryAfter) } };
}

export class Faults {
  private armed: { fault: Fault; seen: number }[] = [];
  private readonly lateCommits = new Set<NodeJS.Timeout>();

  inject(fault: Fault): void {
    this.armed.push({ fault, seen: 0 });
  }

  /** Late commits that are under way still happen. */
  clear(): void {
    this.armed = [];
  }

  close(): void {
    this.lateCommits.forEach(clearTimeout);
  }

  async around(call: Call, request: LoggedRequest, perform: () => Promise<Reply>): Promise<Reply | null> {
    const fault = this.strike(request);
    if (!fault) return perform();
    await fault.before?.(request);
    const failure = failureOf(fault, call);
    const reply = failure === undefined ? await perform() : failure;
    if (failure !== undefined && fault.commit && fault.commitAfterMs === undefined) await perform();
    await fault.after?.(request);
    if (fault.delayMs) await sleep(fault.delayMs, undefined, { ref: false });
    if (failure !== undefined && fault.commitAfterMs !== undefined) {
      this.lateCommits.add(setTimeout(() => void perform(), fault.commitAfterMs));
    }
    return reply;
  }

  /** The oldest fault that is due. Those behind it do not count this request. */
  private strike({ method, path }: LoggedRequest): Fault | undefined {
    return this.armed.find((entry) => {
      const { method: wanted = method, path: part = "", skip = 0, times = 1 } = entry.fault;
      const onPath = typeof part === "string" ? path.includes(part) : path.search(part) >= 0;
      if (wanted.toUpperCase() !== method || !onPath) return false;
      entry.seen += 1;
      return entry.seen > skip && entry.seen <= skip + times;
    })?.fault;
  }
}
