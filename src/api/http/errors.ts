// Turns each way in which a request can fail into one sentence, and says what became of the request.
import { STATUS_CODES } from "node:http";
import * as z from "zod";
import { aside, idOf, ours, say, type Words } from "../../model/words";

/** Only after `unknown` may the server have acted. */
export type Outcome = "not-sent" | "refused" | "rate-limited" | "unknown";

export class ApiError extends Error {
  /** The message, with the server's own words as a quote: they may repeat what was sent. */
  readonly words: Words;

  constructor(
    message: string | Words,
    readonly outcome: Outcome,
    readonly status?: number,
    /** The API's own error code. A gateway gives none. */
    readonly code?: string,
    readonly retryAfterMs?: number,
  ) {
    super(String(message));
    this.words = say`${message}`;
  }
}

export interface Reply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
}

interface Reason {
  text: string;
  code?: string;
  requestId?: string;
  /** Whether the observability API itself answered, and not something in front of it. */
  fromApi?: boolean;
}

const fieldError = z.object({ loc: z.array(z.unknown()), msg: z.string() });

const errorBody: z.ZodType<Reason> = z.union([
  z
    .object({ detail: z.object({ message: z.string(), error_code: z.string().nullish() }) })
    .transform(({ detail }) => ({
      text: detail.message,
      code: detail.error_code ?? undefined,
      fromApi: true,
    })),
  z.object({ detail: z.array(fieldError) }).transform(({ detail }) => ({
    text: detail.map(({ loc, msg }) => `${loc.join(".")}: ${msg}`).join("; "),
  })),
  z.object({ detail: z.string() }).transform(({ detail }) => ({ text: detail })),
  z
    .object({ message: z.string(), request_id: z.string().optional() })
    .transform(({ message, request_id }) => ({ text: message, requestId: request_id })),
]);

function reasonIn(text: string): Reason {
  try {
    return errorBody.parse(JSON.parse(text));
  } catch {
    return { text };
  }
}

function advice(request: Words, status: number, { fromApi }: Reason): string {
  if (status === 401) return " The API key is wrong, expired or revoked: check MISTRAL_API_KEY or api_key.";
  if (status === 403 && String(request).includes("/observability/")) {
    return " Online evaluation needs an Enterprise organization, and live evals need a user's key with the Workspace Admin or Observability Viewer role.";
  }
  if ((status === 404 && !fromApi) || status < 400) {
    return " That answer is from a gateway or proxy, not from the API: check the server URL and the proxy settings.";
  }
  return "";
}

function retryAfterMs(header: string): number | undefined {
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : ms;
}

/** As in "GET https://…". */
export function requestName(method: string, url: string): Words {
  const [, route = url, slug] = /^(.*\/scorers\/)(.+)$/.exec(url) ?? [];
  return say`${ours(`${method} ${route}`)}${slug ? idOf(slug) : say``}`;
}

export function replyError(request: Words, { status, headers, text }: Reply): ApiError {
  const reason = reasonIn(text);
  const id =
    headers["x-request-id"] ?? headers["request-id"] ?? headers["mistral-correlation-id"] ?? reason.requestId;
  const words = reason.text.slice(0, 500).replace(/\s+/g, " ").trim().replace(/\.$/, "");
  const notes = [reason.code, id && `request id ${String(id)}`].filter(Boolean).join(", ");
  return new ApiError(
    say`${request} answered ${status} ${ours(STATUS_CODES[status] ?? "")}${aside(words && `: ${words}`)}${ours(notes && ` (${notes})`)}.${ours(advice(request, status, reason))}`,
    status === 429 ? "rate-limited" : status === 408 || status >= 500 ? "unknown" : "refused",
    status,
    reason.fromApi ? (reason.code ?? "") : undefined,
    retryAfterMs(String(headers["retry-after"] ?? "")),
  );
}

/** Failures of name lookup, connection, proxy tunnel and TLS: no byte of the request has left. */
const BEFORE_SENDING =
  /^(ENOTFOUND|EAI_|ECONNREFUSED|UND_ERR_(CONNECT_TIMEOUT|PRX|ABORTED)|ERR_TLS_CERT|.*CERT|UNABLE_TO_VERIFY|ERR_SSL_WRONG_VERSION)/;

export function networkError(request: Words, error: NodeJS.ErrnoException): ApiError {
  const cause = ours(error.message || String(error.code));
  return error.syscall === "connect" || BEFORE_SENDING.test(String(error.code))
    ? new ApiError(
        say`${request} could not reach the server (${cause}). Check the server URL and the network.`,
        "not-sent",
      )
    : new ApiError(say`${request} got no reply (${cause}).`, "unknown");
}

/** Whether the API itself, and not a gateway, says that there is no such object. */
export function isNotFound(error: unknown): error is ApiError {
  return error instanceof ApiError && error.status === 404 && error.code !== undefined;
}

/** Any other error's message may hold anything, so all of it is a quote. */
export function wordsOf(thrown: Error): Words {
  return thrown instanceof ApiError ? thrown.words : say`${thrown.message}`;
}
