// A judge's server often limits the calls at once, not the calls a second. Pausing and spacing them would then leave
// it idle, so a bare 429 first only holds the calls to as many as are being served. That slows them under a limit on
// the rate too, and once none is being served the usual pauses take over.
import PQueue from "p-queue";
import { Limiter, type Lane } from "../api/http/limiter";

export class CallLimiter extends Limiter {
  private readonly seats = new PQueue();
  private inFlight = 0;
  /** Since the number of seats last changed. */
  private answers = 0;

  override run<T>(lane: Lane, task: () => Promise<T>): Promise<T> {
    const counted = (): Promise<T> => {
      this.inFlight++;
      return task().finally(() => this.inFlight--);
    };
    return this.seats.add(() => super.run(lane, counted), { throwOnTimeout: true });
  }

  /** After an answer for each seat, one more is tried. */
  override passed(lane: Lane, sentAt: number): void {
    super.passed(lane, sentAt);
    if (++this.answers >= this.seats.concurrency) this.resize(this.seats.concurrency + 1);
  }

  override refused(lane: Lane, sentAt: number, retryAfterMs = 0): boolean {
    const others = this.inFlight - 1;
    if (others > 0 && retryAfterMs === 0) {
      this.resize(Math.min(others, this.seats.concurrency));
      return true;
    }
    // The pause comes first, or the calls that wait for a seat would leave at once.
    const goesOn = super.refused(lane, sentAt, retryAfterMs);
    this.resize(Infinity);
    return goesOn;
  }

  override lift(): void {
    super.lift();
    this.resize(Infinity);
  }

  private resize(seats: number): void {
    this.answers = 0;
    this.seats.concurrency = seats;
  }
}
