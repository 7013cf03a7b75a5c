// Where the spans of an estimate or a preview come from.
import { readSpanFile } from "./span-file";
import type { SpanData } from "./span";

/** What a stream of spans stood for. */
export interface Coverage {
  /** The spans that were read. */
  read: number;
  /** The spans that there were. More than `read` when those are a sample. */
  total: number;
  /** The time in which they arose, if that is known. */
  seconds: number | null;
}

/** Hands over each span with the number of spans that it stands for. */
export type SpanSource = (visit: (span: SpanData, weight: number) => void) => Promise<Coverage>;

/** What `--since` takes. */
export const WINDOW_SECONDS = { "1h": 3600, "24h": 86_400, "7d": 7 * 86_400, "30d": 30 * 86_400 };

/** Less than this says nothing about a day. */
const SHORTEST_WINDOW_SECONDS = 60;

/** Compares digits without the cost of converting them. */
function isBelow(a: string, b: string): boolean {
  return a.length === b.length ? a < b : a.length < b.length;
}

/** A file is taken to hold all the traffic between the start of its first span and that of its last. */
export function fileSource(path: string): SpanSource {
  return async (visit) => {
    let read = 0;
    let first = "9".repeat(20);
    let last = "0";
    await readSpanFile(path, (span) => {
      read++;
      if (isBelow(span.startTimeUnixNano, first)) first = span.startTimeUnixNano;
      if (isBelow(last, span.startTimeUnixNano)) last = span.startTimeUnixNano;
      visit(span, 1);
    });
    const seconds = Number(BigInt(last) - BigInt(first)) / 1e9;
    return {
      read,
      total: read,
      seconds: first !== "0" && seconds >= SHORTEST_WINDOW_SECONDS ? seconds : null,
    };
  };
}
