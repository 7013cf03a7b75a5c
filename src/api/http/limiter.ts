// One queue for all requests of a run, so that a rate limit met by one slows them all.
import PQueue from "p-queue";
import { Pace } from "./pace";
import type { Timing } from "./timing";

const MOST_AT_ONCE = 100;
/** Each reply allows one more. A rate limit that is not known yet can refuse no more than these. */
const FIRST_AT_ONCE = 48;
const FEWEST_AT_ONCE = 2;
/** Under a rate limit, as many writes are guarded at a time as can be sent in this many seconds. */
const GUARDED_SECONDS = 4;

/** Kept apart, because the reads that guard a write say nothing about whether writes get through. */
export type Lane = "read" | "write";

export class Limiter {
  private readonly queue = new PQueue({ concurrency: FIRST_AT_ONCE });
  private readonly guarded = new PQueue();
  private readonly refusals = new Map<Lane, { since: number; rounds: number }>();
  private readonly pace: Pace;
  private heldUntil = 0;
  private refusedAt = 0;
  private timer?: NodeJS.Timeout;
  private lifted = false;

  constructor(private readonly timing: Timing) {
    this.pace = new Pace(timing.backoffMs * 4);
  }

  /** Whether requests are being spaced out. */
  get isLimited(): boolean {
    return this.pace.gapMs() > 0;
  }

  /** A write goes first, to follow closely on the read that allowed it. */
  run<T>(lane: Lane, task: () => Promise<T>): Promise<T> {
    return this.queue.add(task, { priority: lane === "write" ? 1 : 0, throwOnTimeout: true });
  }

  /** For a write together with its guard, whose answer would grow old in a long queue. */
  admit<T>(task: () => Promise<T>): Promise<T> {
    return this.guarded.add(task, { throwOnTimeout: true });
  }

  /** A task calls this as it sends its request. */
  sending(): void {
    const gapMs = this.pace.send();
    if (gapMs > 0) this.hold(gapMs);
    this.guarded.concurrency = Math.ceil((GUARDED_SECONDS * this.pace.secondMs) / gapMs);
  }

  passed(lane: Lane, sentAt: number): void {
    this.pace.passed(sentAt);
    if (sentAt < this.refusedAt) return;
    this.refusals.delete(lane);
    if (!this.lifted) this.queue.concurrency = Math.min(MOST_AT_ONCE, this.queue.concurrency + 1);
  }

  /** Slows everyone down after a 429. False when waiting would pass the deadline. */
  refused(lane: Lane, sentAt: number, retryAfterMs = 0): boolean {
    const streak = this.refusals.get(lane) ?? { since: Date.now(), rounds: 0 };
    this.refusals.set(lane, streak);
    if (Date.now() + retryAfterMs > streak.since + this.timing.rateLimitMs) return false;
    // Requests that were in flight together count as one round.
    if (sentAt >= this.refusedAt) {
      this.refusedAt = performance.now();
      streak.rounds += 1;
      this.pace.refused();
      this.guarded.concurrency = 1;
      this.queue.concurrency = Math.max(FEWEST_AT_ONCE, Math.floor(this.queue.concurrency / 2));
    }
    this.pause(streak.rounds, retryAfterMs);
    return true;
  }

  /** Holds the queue for a time that doubles with `rounds`, with jitter so that runs side by side drift apart. */
  pause(rounds: number, atLeastMs = 0): void {
    const backoff = this.timing.backoffMs * 2 ** Math.min(Math.max(rounds - 1, 0), 6);
    this.hold(Math.max(backoff, atLeastMs) + (Math.random() * backoff) / 2);
  }

  /** From now on no task waits. */
  lift(): void {
    this.lifted = true;
    clearTimeout(this.timer);
    this.guarded.concurrency = this.queue.concurrency = Infinity;
    this.queue.start();
  }

  private hold(ms: number): void {
    if (this.lifted) return;
    this.heldUntil = Math.max(this.heldUntil, performance.now() + ms);
    this.queue.pause();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.queue.start(), this.heldUntil - performance.now());
  }
}
