// Lets questions that are asked at about the same time share requests, which leave after the last was asked.
import type { Transport } from "../../src/api/http/transport";

/** So many share a request well enough, and wait for no more. */
const PLENTY = 48;
/** By default. */
export const ENGINE_PARALLELISM = 10;
const MOST_PAUSES = 8;

interface Round<T> {
  keys: string[];
  answers: Promise<Map<string, Promise<T>>>;
}

export class Gathering<T> {
  private round?: Round<T>;
  private asked = 0;
  private widest = 0;

  /** `answer` gets each key once. */
  constructor(
    private readonly transport: Transport,
    private readonly answer: (keys: string[]) => Map<string, Promise<T>>,
  ) {}

  async ask(key: string): Promise<T> {
    const round = (this.round ??= this.open());
    this.asked += 1;
    this.widest = Math.max(this.widest, round.keys.push(key));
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

  /**
   * The engine's calls come further apart as its state grows. Waiting for them costs little while it has many
   * resources under way, and much when it has ten.
   */
  private pauseMs(): number {
    const share = this.widest > ENGINE_PARALLELISM ? this.asked / 3000 : 0;
    return this.transport.timing.backoffMs * Math.min(Math.max(share, 1 / 50), 1 / 3);
  }
}
