// Reads may lag behind writes. One that is older than a write of ours is no answer, and is made again.
import { ApiError } from "../../src/api/http/errors";
import type { Transport } from "../../src/api/http/transport";
import { say } from "../../src/model/words";

/** Our last write of an object. It is stored beside the state, for the runs that follow at once. */
export interface Written {
  /** By the clock of the machine that wrote. */
  at: number;
  /** The `updated_at` of the reply. */
  stamp?: string;
  /** Reads could not be trusted to find the object yet, so its absence means nothing for now. */
  unseen?: true;
}

interface Stamped {
  updated_at?: string | null;
}

/** Microseconds count, and `Date` drops them. */
export function predates({ updated_at }: Stamped, { stamp }: Written): boolean {
  if (!updated_at || !stamp) return false;
  const micros = (text: string): number =>
    Date.parse(text) * 1000 + Number((/\.\d{3}(\d{1,3})/.exec(text)?.[1] ?? "").padEnd(3, "0"));
  return micros(updated_at) < micros(stamp);
}

/** Null stands for "not found". */
type IsBehind<T> = (read: T | null) => boolean;

export class Lag {
  /** Whether this run has met a read that lagged. */
  seen = false;
  private readonly expected = new Map<string, { written: Written; isBehind: IsBehind<never> }>();

  constructor(private readonly transport: Transport) {}

  /** For a write whose reply has just come. */
  written({ updated_at }: Stamped, isSeen = true): Written {
    return {
      at: Date.now(),
      stamp: updated_at ?? undefined,
      ...((this.seen || !isSeen) && { unseen: true }),
    };
  }

  /** Holds every later `fresh` read of the object to a write, whichever resource or stack makes the read. */
  expect<T>(id: string, written: Written | undefined, isBehind: IsBehind<T>): void {
    if (written && written.at >= (this.expected.get(id)?.written.at ?? 0))
      this.expected.set(id, { written, isBehind });
  }

  isBehind<T>(id: string, read: T | null): boolean {
    const expected = this.expected.get(id);
    // Twice the lag, since the write may have been timed by another machine's clock.
    if (!expected || Date.now() > expected.written.at + 2 * this.transport.timing.lagMs) return false;
    return expected.isBehind(read as never);
  }

  /** For a write that reads have not been seen to show, waits until they must. */
  async outlast(written: Written | undefined): Promise<void> {
    const { lagMs } = this.transport.timing;
    const leftMs = written?.unseen ? written.at + lagMs - Date.now() : 0;
    if (leftMs > 0) await this.transport.wait(Math.min(leftMs, lagMs));
  }

  fresh<T>(id: string, read: () => Promise<T | null>): Promise<T | null> {
    return this.until(read, (it) => !this.isBehind(id, it));
  }

  /** Gives the first read that `shows` accepts, or else one that began after any lag had passed. */
  async until<T>(
    read: () => Promise<T>,
    shows: (read: T) => boolean,
    withinMs = this.transport.timing.lagMs,
  ): Promise<T> {
    const deadline = Date.now() + withinMs;
    for (let waitMs = this.transport.timing.backoffMs / 2; ; waitMs *= 2) {
      const isLast = Date.now() > deadline;
      const result = await read();
      if (shows(result) || isLast) return result;
      this.seen = true;
      if (!(await this.transport.wait(Math.min(waitMs, withinMs / 15))))
        throw new ApiError(
          say`The run was stopped while it waited for the server to show a write.`,
          "refused",
        );
    }
  }
}
