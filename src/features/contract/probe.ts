// Raw requests, and a record of what their answers showed.
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { OBSERVABILITY } from "../../api/client";
import { ApiError, isNotFound } from "../../api/http/errors";
import type { Request, Transport } from "../../api/http/transport";

/** Starts the name of all that the check creates. */
export const NAME = "evalform contract check";

export interface ContractReport {
  /** The slug of the scorer that stays in the workspace. */
  scorer: string;
  /** What evalform relies on. */
  assumptions: { text: string; holds: boolean }[];
  /** The way that the server takes each open point, by the names of docs/api-assumptions.md. */
  readings: Record<string, string>;
  /** What could not be tried with this key or in this workspace. */
  skipped: string[];
  /** The request that ended the check early. */
  error: string | null;
}

type Method = Request<unknown>["method"];

export class Probe {
  readonly report: ContractReport = { scorer: "", assumptions: [], readings: {}, skipped: [], error: null };

  /** The longest that a write has taken to show. */
  lagMs = 0;

  constructor(private readonly transport: Transport) {}

  /** Whether `shown` comes true within the lag that evalform bears. Call it right after a write. */
  async shows(shown: () => Promise<boolean>): Promise<boolean> {
    const start = Date.now();
    const { backoffMs, lagMs } = this.transport.timing;
    const look = (): Promise<boolean> =>
      shown().catch((error: unknown) => (isNotFound(error) ? false : Promise.reject(error)));
    if (await look()) return true;
    while (Date.now() - start <= lagMs) {
      await sleep(backoffMs + (Date.now() - start) / 10);
      if (!(await look())) continue;
      this.lagMs = Math.max(this.lagMs, Date.now() - start);
      this.report.readings.readLagMs = String(this.lagMs);
      return true;
    }
    return false;
  }

  /** Before a read that must show all writes so far. */
  settle(): Promise<void> {
    return sleep(this.lagMs * 1.2);
  }

  /** `path` is below /v1/observability. */
  send<T>(method: Method, path: string, body: unknown, reply: z.ZodType<T>): Promise<T> {
    return this.transport.send({ method, path: OBSERVABILITY + path, body, reply, once: method === "POST" });
  }

  /** Null if the server accepts the request. An outage is no answer, and throws. */
  async refusal(method: Method, path: string, body?: unknown): Promise<ApiError | null> {
    try {
      await this.send(method, path, body, z.unknown());
      return null;
    } catch (error) {
      if (error instanceof ApiError && error.outcome === "refused" && error.status !== 401) return error;
      throw error;
    }
  }

  assume(text: string, holds: boolean): void {
    this.report.assumptions.push({ text, holds });
  }

  /** Records the first reading whose condition is true. */
  observe(unknown: string, conditions: Record<string, boolean>): void {
    this.report.readings[unknown] = Object.keys(conditions).find((reading) => conditions[reading]) ?? "other";
  }

  async observeAcceptance(unknown: string, method: Method, path: string, body: unknown): Promise<void> {
    this.report.readings[unknown] = (await this.refusal(method, path, body)) ? "refused" : "accepted";
  }

  async observeStatus(unknown: string, method: Method, path: string, body: unknown): Promise<void> {
    this.report.readings[unknown] = String((await this.refusal(method, path, body))?.status ?? "accepted");
  }
}
