// Lets questions that are asked at about the same time share requests, which leave after the last was asked.
import type { Transport } from "../../src/api/http/transport";

/** So many share a request well enough, and wait for no more. */
const PLENTY = 48;
/** By default. */
export const ENGINE_PARALLELISM = 10;
const MOST_PAUSES = 16;
/** The engine's pace is that of its last so many questions. */
const RECENT = 64;

/** How one run's questions arrive. */
export class Arrivals {
  private readonly times: number[] = [];
  private widest = 0;

  note(waiting: number): void {
    this.widest = Math.max(this.widest, waiting);
    if (this.times.push(performance.now()) > RECENT) this.times.shift();
  }

  /**
   * The engine's calls come further apart as its state grows. Waiting for them costs little while it has many
   * resources under way, and much when it has ten.
   */
  worthWaitingMs(): number {
    const { times, widest } = this;
    return widest > ENGINE_PARALLELISM && times.length === RECENT
      ? (3 * (times.at(-1)! - times[0]!)) / RECENT
      : 0;
  }
}

interface Round<T> {
  keys: string[];
  answers: Promise<Map<string, Promise<T>>>;
}

export class Gathering<T> {
  private round?: Round<T>;

  /** `answer` gets each key once. Without `arrivals`, only questions that come in one burst share. */
  constructor(
    private readonly transport: Transport,
    private readonly answer: (keys: string[]) => Map<string, Promise<T>>,
    private readonly arrivals?: Arrivals,
  ) {}

  async ask(key: string): Promise<T> {
    const round = (this.round ??= this.open());
    round.keys.push(key);
    this.arrivals?.note(round.keys.length);
    return (await round.answers).get(key)!;
  }

  private open(): Round<T> {
    const keys: string[] = [];
    const answers = this.gathered(keys).then(() => {
      this.round = undefined;
      return this.answer([...new Set(keys)]);
    });
    return { keys, answers };
  }

  private async gathered(keys: string[]): Promise<void> {
    let pauses = 0;
    for (let before = -1; before < keys.length && keys.length < PLENTY && pauses < MOST_PAUSES; pauses++) {
      before = Math.max(keys.length, 1);
      await this.transport.wait(this.pauseMs());
    }
    // Under a rate limit, whoever asks while the queue is worked off comes along.
    await this.transport.turn();
  }

  private pauseMs(): number {
    const { backoffMs } = this.transport.timing;
    return Math.min(Math.max(this.arrivals?.worthWaitingMs() ?? 0, backoffMs / 50), backoffMs);
  }
}
