// Keeps users' text from driving the terminal.

/** Control characters other than tab and line feed, and the marks that reverse the direction of text. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|\p{Bidi_Control}/gu;

/** Writes them as JSON would, so that it also keeps JSON valid and equal. */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** For a name, which must not forge a line of its own. */
export function printableLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n");
}
