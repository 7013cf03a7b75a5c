// Learns a server's rate limit from its refusals, so that few requests are wasted on meeting it again.

/** How long the pace takes to double, in seconds, after one refusal and after many. */
const DOUBLING = { least: 1, most: 32 };
/** A timer cannot keep a shorter gap. */
const LEAST_GAP_MS = 2;

export class Pace {
  /** Since the pace was last set, or the last idle spell. */
  private period = { start: 0, passed: 0 };
  private lastSent = -Infinity;
  private learnt?: { gapMs: number; doublingMs: number };
  private isRefused = false;

  /** `secondMs` is a second, on the scale of the run's timing. */
  constructor(
    readonly secondMs: number,
    private readonly now = (): number => performance.now(),
  ) {}

  /**
   * To leave between two requests; 0 for none. It shrinks ever faster, so that a stray refusal is soon forgotten,
   * while a limit that is met again and again is tried ever more rarely.
   */
  gapMs(): number {
    if (this.isRefused) return this.secondMs;
    if (!this.learnt) return 0;
    const gapMs = this.learnt.gapMs / (1 + ((this.now() - this.period.start) / this.learnt.doublingMs) ** 3);
    return gapMs < LEAST_GAP_MS ? 0 : gapMs;
  }

  /** Notes a request, and gives the gap to leave after it. */
  send(): number {
    const now = this.now();
    if (this.isRefused) this.learn(now);
    else if (this.gapMs() === 0) {
      this.learnt = undefined;
      if (now - this.lastSent > this.secondMs) this.period = { start: now, passed: 0 };
    }
    this.lastSent = now;
    return this.gapMs();
  }

  passed(sentAt: number): void {
    if (sentAt >= this.period.start - 1) this.period.passed += 1;
  }

  refused(): void {
    this.isRefused = true;
  }

  /** What got through in the period, the wait at its end included, is a rate that the server bears. */
  private learn(now: number): void {
    const { start, passed } = this.period;
    const { secondMs, learnt } = this;
    const gapMs = passed > 0 ? Math.max(now - start, secondMs) / passed : (learnt?.gapMs ?? secondMs);
    const doublingMs = learnt ? learnt.doublingMs * 2 : DOUBLING.least * secondMs;
    // A limit below one a second is cheaper to meet again than a stray long wait is to obey for ever.
    this.learnt = {
      gapMs: Math.min(gapMs, secondMs),
      doublingMs: Math.min(doublingMs, DOUBLING.most * secondMs),
    };
    this.period = { start: now, passed: 0 };
    this.isRefused = false;
  }
}
