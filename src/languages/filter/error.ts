/** `pattern` is a REGEXP that RE2 refuses: Mistral names no dialect, so the API may still accept it. */
export type FilterErrorReason = "syntax" | "pattern" | "limit";

export interface Position {
  line: number;
  column: number;
}

export class FilterError extends Error implements Position {
  override readonly name = "FilterError";
  readonly line: number;
  readonly column: number;

  constructor(
    message: string,
    { line, column }: Position,
    readonly reason: FilterErrorReason,
  ) {
    super(message);
    this.line = line;
    this.column = column;
  }
}

/** Turns offsets, given in rising order, into positions that count from 1. */
export function locator(source: string): (offset: number) => Position {
  let line = 1;
  let lineStart = 0;
  let scanned = 0;
  return (offset) => {
    for (; scanned < offset; scanned++) {
      if (source[scanned] !== "\n") continue;
      line++;
      lineStart = scanned + 1;
    }
    return { line, column: offset - lineStart + 1 };
  };
}

export function errorAt(
  source: string,
  offset: number,
  message: string,
  reason: FilterErrorReason,
): FilterError {
  return new FilterError(message, locator(source)(offset), reason);
}
