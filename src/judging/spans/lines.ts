// The lines of a UTF-8 file, gzipped or not, in constant memory.
import { isAscii, isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { LimitError, MAX_JSON_BYTES } from "./limits";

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

const ZSTD = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

/** Node 20 cannot read zstd. The Collector's file exporter puts a length before each frame, so nor can `zstd`. */
function refuseZstd(start: Buffer): void {
  const place = start.subarray(0, 8).indexOf(ZSTD);
  if (place !== 0 && place !== 4) return;
  const fix =
    place === 0 ? "Unpack it with `zstd -d`" : "Turn off `compression` in the Collector's file exporter";
  throw new LineError(1, `it is compressed with zstd, and only gzip is read. ${fix}`);
}

/** The file is read once and in order, so that it may be a pipe. */
async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES })[Symbol.asyncIterator]();
  const first: IteratorResult<Buffer> = await file.next();
  if (first.done) return;
  refuseZstd(first.value);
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
    // ASCII is copied as it is, which is faster than decoding it.
    const encoding = isAscii(bytes) ? "latin1" : "utf8";
    const valid = encoding === "latin1" || isUtf8(bytes);
    for (let start = 0, end; start < bytes.length; start = end + 1) {
      end = bytes[start] === LINE_FEED ? start : bytes.indexOf(LINE_FEED, start);
      if (end < 0) end = bytes.length;
      number++;
      if (!valid && !isUtf8(bytes.subarray(start, end))) {
        throw new LineError(number, "it is not UTF-8 text. Save the spans as OTLP JSON in UTF-8");
      }
      const line = bytes.toString(encoding, start, end);
      visit(line.charCodeAt(0) === 0xfeff ? line.slice(1) : line, number);
    }
  };

  // One buffer serves every long line. A new one for each would pile up until the next full collection.
  let begun = Buffer.allocUnsafe(CHUNK_BYTES);
  let length = 0;
  const append = (bytes: Buffer): void => {
    const needed = length + bytes.length;
    if (needed > MAX_JSON_BYTES) throw tooLarge(number + 1);
    if (needed > begun.length) {
      const larger = Buffer.allocUnsafe(needed * 2);
      begun.copy(larger, 0, 0, length);
      begun = larger;
    }
    length += bytes.copy(begun, length);
  };
  for await (const chunk of chunksOf(path)) {
    const firstEnd = chunk.indexOf(LINE_FEED) + 1;
    const lastEnd = chunk.lastIndexOf(LINE_FEED) + 1;
    if (firstEnd > 0) {
      append(chunk.subarray(0, firstEnd));
      visitAll(begun.subarray(0, length));
      visitAll(chunk.subarray(firstEnd, lastEnd));
      length = 0;
    }
    append(chunk.subarray(lastEnd));
  }
  visitAll(begun.subarray(0, length));
}

export function tooLarge(line: number, limit = new LimitError(MAX_JSON_BYTES / 2 ** 20, "MiB")): LineError {
  const advice = "Write JSON Lines, one smaller request a line, which may be of any length";
  return new LineError(line, `this JSON value is ${limit.message}. ${advice}`);
}
