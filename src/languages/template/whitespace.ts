// White space as Python defines it. JavaScript's has the byte order mark, and lacks five control characters.

/** For use between the brackets of a character class. */
export const SPACES = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";

const SPACE = new RegExp(`[${SPACES}]`);

/** The first offset from `start` on that is not white space. */
export function skipSpace(text: string, start: number): number {
  while (SPACE.test(text.charAt(start))) start++;
  return start;
}

export function trimEnd(text: string): string {
  let end = text.length;
  while (SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export function trimStart(text: string): string {
  return text.slice(skipSpace(text, 0));
}
