// The lines of a UTF-8 file, gzipped or not, in constant memory.
import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";

/** What is parsed in one piece: a line, or a document of many lines. */
export const MAX_JSON_BYTES = 128 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;
const LINE_FEED = 10;

/** A fault in a file's content. */
export class LineError extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

/** The file is read once and in order, so that it may be a pipe. */
async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES })[Symbol.asyncIterator]();
  const first: IteratorResult<Buffer> = await file.next();
  if (first.done) return;
  const chunks = (async function* () {
    yield first.value;
    yield* file;
  })();
  const gzipped = first.value[0] === 0x1f && first.value[1] === 0x8b;
  yield* gzipped
    ? pipeline(Readable.from(chunks), createGunzip({ chunkSize: CHUNK_BYTES }), () => {})
    : chunks;
}

/** Lines count from 1, and come without a BOM. A CR before the line feed stays. */
export async function forEachLine(
  path: string,
  visit: (line: string, number: number) => void,
): Promise<void> {
  let number = 0;
  const visitAll = (bytes: Buffer): void => {
    const valid = isUtf8(bytes);
    for (let start = 0, end; start < bytes.length; start = end + 1) {
      end = bytes[start] === LINE_FEED ? start : bytes.indexOf(LINE_FEED, start);
      if (end < 0) end = bytes.length;
      number++;
      if (!valid && !isUtf8(bytes.subarray(start, end))) {
        throw new LineError(number, "it is not UTF-8 text. Save the spans as OTLP JSON in UTF-8");
      }
      const line = bytes.toString("utf8", start, end);
      visit(line.charCodeAt(0) === 0xfeff ? line.slice(1) : line, number);
    }
  };

  let begun: Buffer[] = [];
  let begunBytes = 0;
  for await (const chunk of chunksOf(path)) {
    const firstEnd = chunk.indexOf(LINE_FEED) + 1;
    const lastEnd = chunk.lastIndexOf(LINE_FEED) + 1;
    if (firstEnd > 0) {
      visitAll(Buffer.concat([...begun, chunk.subarray(0, firstEnd)]));
      visitAll(chunk.subarray(firstEnd, lastEnd));
      [begun, begunBytes] = [[], 0];
    }
    begun.push(chunk.subarray(lastEnd));
    begunBytes += chunk.length - lastEnd;
    if (begunBytes > MAX_JSON_BYTES) throw tooLarge(number + 1);
  }
  visitAll(Buffer.concat(begun));
}

export function tooLarge(line: number): LineError {
  const advice = "Write JSON Lines, one smaller request a line, which may be of any length";
  return new LineError(
    line,
    `this JSON value is over the limit of ${MAX_JSON_BYTES / 2 ** 20} MiB. ${advice}`,
  );
}
