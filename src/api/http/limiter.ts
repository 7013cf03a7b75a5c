// One queue for all requests of a run, so that a rate limit met by one slows them all.
import PQueue from "p-queue";
import type { Timing } from "./timing";

const MOST_AT_ONCE = 100;
const FEWEST_AT_ONCE = 2;

/** Kept apart, because the reads that guard a write say nothing about whether writes get through. */
export type Lane = "read" | "write";

export class Limiter {
  private readonly queue = new PQueue({ concurrency: MOST_AT_ONCE });
  private readonly refusals = new Map<Lane, { since: number; rounds: number }>();
  private allowed = MOST_AT_ONCE;
  private pausedUntil = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly timing: Timing) {}

  /** A write goes first, to follow closely on the read that allowed it. */
  run<T>(lane: Lane, task: () => Promise<T>): Promise<T> {
    return this.queue.add(task, { priority: lane === "write" ? 1 : 0, throwOnTimeout: true });
  }

  passed(lane: Lane): void {
    this.refusals.delete(lane);
    this.allow(this.allowed + 0.5);
  }

  /** Slows everyone down after a 429. False when waiting would pass the deadline. */
  refused(lane: Lane, retryAfterMs = 0): boolean {
    const streak = this.refusals.get(lane) ?? { since: Date.now(), rounds: 0 };
    this.refusals.set(lane, streak);
    if (Date.now() + retryAfterMs > streak.since + this.timing.rateLimitMs) return false;
    // Requests that were in flight together count as one round.
    if (!this.queue.isPaused) {
      streak.rounds += 1;
      this.allow(this.allowed / 2);
    }
    this.pause(streak.rounds, retryAfterMs);
    return true;
  }

  /** Holds the queue for a time that doubles with `rounds`, with jitter so that runs side by side drift apart. */
  pause(rounds: number, atLeastMs = 0): void {
    const backoff = this.timing.backoffMs * 2 ** Math.min(Math.max(rounds - 1, 0), 6);
    const until = Date.now() + Math.max(backoff, atLeastMs) + (Math.random() * backoff) / 2;
    this.pausedUntil = Math.max(this.pausedUntil, until);
    this.queue.pause();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.queue.start(), this.pausedUntil - Date.now());
  }

  private allow(count: number): void {
    this.allowed = Math.min(MOST_AT_ONCE, Math.max(FEWEST_AT_ONCE, count));
    this.queue.concurrency = Math.floor(this.allowed);
  }
}
