// The local workspace as tests use it: with a log of requests, faults on demand and a Studio.
import { setTimeout as sleep } from "node:timers/promises";
import { Faults, type Fault, type LoggedRequest } from "./faults";
import { hostWorkspace } from "./host";
import { jsonOf, type Call } from "./http";
import { rateLimiter } from "./rate-limit";
import type { ScoringCounts, ScoringFailure, WorkspaceOptions } from "./settings";
import { studioOf, type Studio } from "./studio";

export { READINGS, UNKNOWNS, type ReadingName, type Readings } from "./readings";
export type { WirePipeline, WireScorer } from "./wire";
export type { Fault, LoggedRequest, ScoringCounts, ScoringFailure, Studio, WorkspaceOptions };

export interface Workspace {
  /** The value for `server_url`. */
  url: string;
  apiKey: string;
  /** Every request, in order of arrival. */
  requests: LoggedRequest[];
  /** The requests that ask to change a scorer or a live eval, whatever came of them. */
  writes(): LoggedRequest[];
  clearLog(): void;
  inject(fault: Fault): void;
  clearFaults(): void;
  studio: Studio;
  /** Lets reads that lag show every write so far. */
  catchUp(): void;
  /** Waits until every ingested span is dealt with, and counts the scores and each kind of failure so far. */
  scored(): Promise<ScoringCounts>;
  close(): Promise<void>;
}

function logEntry(call: Call): LoggedRequest {
  const { pathname: path, searchParams } = call.url;
  const entry = {
    method: call.method,
    path,
    query: Object.fromEntries(searchParams),
    body: undefined,
    status: 0,
  };
  // Spans are left out, or the log would keep all that the workspace lets go.
  if (path.startsWith("/telemetry/")) return entry;
  try {
    return { ...entry, body: jsonOf(call) };
  } catch {
    return entry;
  }
}

export async function startWorkspace(options: WorkspaceOptions = {}): Promise<Workspace> {
  const requests: LoggedRequest[] = [];
  const faults = new Faults();
  const overLimit = rateLimiter(options.rateLimit);

  const host = await hostWorkspace(options, async (call, perform) => {
    const request = logEntry(call);
    requests.push(request);
    const refusal = overLimit(call);
    if (options.latencyMs) await sleep(options.latencyMs);
    const reply = refusal ?? (await faults.around(call, request, perform));
    request.status = reply?.status ?? 0;
    return reply;
  });

  return {
    url: host.url,
    apiKey: host.api.settings.apiKey,
    requests,
    writes: () =>
      requests.filter(({ method, path }) => method !== "GET" && /\/(scorers|pipelines)\b/.test(path)),
    clearLog: () => void requests.splice(0),
    inject: (fault) => faults.inject(fault),
    clearFaults: () => faults.clear(),
    studio: studioOf(host.api),
    catchUp: () => host.api.replica?.advance(Infinity),
    scored: async () => (await host.api.telemetry()).worker.settled(),
    close: () => {
      faults.close();
      return host.close();
    },
  };
}
