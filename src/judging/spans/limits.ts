// Every bound on span input. Bytes alone do not bound memory: "{}," becomes an object twenty times its size.

/** What is parsed in one piece: a line, or a document of many lines. */
export const MAX_JSON_BYTES = 128 * 1024 * 1024;
/** In that piece, counted by its commas and opening brackets. */
export const MAX_VALUES = 10_000_000;
/** Past a million values. OTLP's names take seven or more, so no spans come near it. */
const LEAST_BYTES_A_VALUE = 4;
/** Of objects and lists. It leaves room for `MAX_VALUE_DEPTH`. */
export const MAX_NESTING = 200;
/** Of an attribute's value. */
export const MAX_VALUE_DEPTH = 32;
/** In one request. A collector's batch has 8,192. */
export const MAX_SPANS = 500_000;
/** Of a resource or a scope. Each is read again for every span. */
export const MAX_SHARED_ATTRIBUTES = 1_000;

/** Input that may well be valid, and is too much. */
export class LimitError extends Error {
  constructor(limit: number, unit: string) {
    super(`over the limit of ${limit.toLocaleString("en-US")} ${unit}`);
  }
}

/** Shorter text cannot do harm, and is not worth a pass of its own. */
const HARMLESS_LENGTH = 256 * 1024;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

function endOfString(text: string, start: number): number {
  for (let end = start; (end = text.indexOf('"', end + 1)) >= 0;) {
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return text.length;
}

/** `JSON.parse`, after counting what it would build. Throws a `LimitError` too. */
export function parseBounded(text: string, maxValues = MAX_VALUES): unknown {
  const crowded = Math.max(1_000_000, text.length / LEAST_BYTES_A_VALUE);
  for (let at = 0, values = 0, depth = 0; text.length > HARMLESS_LENGTH && at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++values > maxValues) throw new LimitError(maxValues, "values");
      if (values > crowded) throw new LimitError(1, `value for every ${LEAST_BYTES_A_VALUE} bytes`);
      if (code !== COMMA && ++depth > MAX_NESTING) throw new LimitError(MAX_NESTING, "levels of nesting");
    }
  }
  return JSON.parse(text);
}
