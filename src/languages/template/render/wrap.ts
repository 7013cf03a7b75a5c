// Line filling as Python's textwrap does it, for the `wordwrap` filter.
import { RenderError } from "../errors";
import { collect, reserveText } from "../python/budget";
import { sliceText, strip, textLength } from "../python/text";

const SPACE = "[\\t-\\r ]";
const LETTER = "[\\p{L}\\p{Nl}\\p{No}_]";
const WORD = "[\\p{L}\\p{N}_]";
const BEFORE_DASH = `(?<=${WORD}|[!"'&.,?])`;
const HYPHEN = `-(?<=${LETTER}{2}-|${LETTER}-${LETTER}-)(?=${LETTER}-?${LETTER})`;
const DASH = `-{2,}(?=${WORD})`;
/** A run of spaces, a dash between words, or a word up to its end, a hyphen or a dash. */
const HYPHENATED = `${SPACE}+|${BEFORE_DASH}${DASH}|[^]+?(?:${HYPHEN}|(?=${SPACE}|$)|${BEFORE_DASH}(?=${DASH}))`;

export function wrap(
  text: string,
  width: number,
  breakLongWords: boolean,
  breakOnHyphens: boolean,
): string[] {
  if (width <= 0) throw new RenderError("The width must be positive");
  function* pieces(): Generator<string> {
    for (const [piece] of text.matchAll(
      breakOnHyphens ? new RegExp(HYPHENATED, "gu") : /[\t-\r ]+|[^\t-\r ]+/g,
    ))
      yield piece;
  }
  const waiting = collect(pieces()).reverse();
  const isBlank = (piece?: string): boolean => piece !== undefined && strip(piece, null, "start") === "";
  const lines: string[] = [];
  while (waiting.length > 0) {
    if (lines.length > 0 && isBlank(waiting.at(-1))) waiting.pop();
    const line: string[] = [];
    let room = width;
    for (let piece; (piece = waiting.pop()) !== undefined;) {
      const size = textLength(piece);
      reserveText(piece.length);
      if (size <= room) {
        line.push(piece);
        room -= size;
        continue;
      }
      const head =
        size <= width
          ? undefined
          : breakLongWords
            ? headOf(piece, room, breakOnHyphens)
            : line.length > 0
              ? undefined
              : piece;
      if (head !== undefined) line.push(head);
      if (head !== piece) waiting.push(piece.slice(head?.length));
      break;
    }
    if (isBlank(line.at(-1))) line.pop();
    if (line.length > 0) lines.push(line.join(""));
  }
  return lines;
}

/** As much of a long word as fits, and by preference up to a hyphen. */
function headOf(word: string, room: number, breakOnHyphens: boolean): string {
  const head = sliceText(word, 0, room);
  const upToHyphen = head.slice(0, head.lastIndexOf("-") + 1);
  return breakOnHyphens && /[^-]/.test(upToHyphen) ? upToHyphen : head;
}
