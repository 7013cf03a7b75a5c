// Keeps users' text from acting as Markdown. Backslashes would not do: GitHub finds @names, #123, :emoji:
// and links in the text after it has parsed it, and spares only code.
import { plural } from "../words";
import { printable, printableLine } from "../printable";

/** No line of any use is longer, and one that is must not crowd out the rest. */
const LONGEST_LINE = 2000;

/** Says how much it left out. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "");
  return `${kept}… (${plural(text.length - kept.length, "more character")})`;
}

/** Backticks and pipes stand between the spans, where a table and every parser read them alike. */
function spans(line: string): string {
  return line.replace(/[`|]|[^`|]+/g, (part) => {
    if (part === "`" || part === "|") return `\\${part}`;
    // A span loses one space at each end, if it has one at both.
    return part.startsWith(" ") && part.endsWith(" ") && /[^ ]/.test(part) ? `\` ${part} \`` : `\`${part}\``;
  });
}

/** A value, exactly, on one line. */
export function code(text: string): string {
  return spans(printableLine(clip(text, LONGEST_LINE)) || '""');
}

const PLAIN_WORD = /^[("']*[\p{L}\p{M}\p{N}→%]+(?:['-][\p{L}\p{M}\p{N}]+)*[)"']*[.,;:!?]?$/u;
/** Plain to look at, yet GitHub makes links of them: a commit, GH-123, the start of an address. */
const LINKED_WORD = /[0-9a-f]{7}|gh-\d|www\./i;

/** A name or a sentence, on one line: ordinary words as they are, all else as code. It must not start a line. */
export function words(text: string): string {
  const all = printableLine(clip(text, LONGEST_LINE)).match(/[^ ]+/g) ?? ['""'];
  return all.map((word) => (PLAIN_WORD.test(word) && !LINKED_WORD.test(word) ? word : spans(word))).join(" ");
}

export function bold(text: string): string {
  return `**${words(text)}**`;
}

/** Any number of lines. It must start a line, outside any list. */
export function codeBlock(text: string, language = "text"): string {
  // GitHub's parser lets 255 backticks close any longer fence, but not when they are indented.
  const body = printable(text).replace(/^(?= {0,3}`{200})/gm, "    ");
  const longest = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(Math.min(longest + 1, 200));
  return `${fence}${language}\n${body}\n${fence}`;
}

/** For the title of a folded part, where Markdown is not parsed. */
export function htmlCode(text: string): string {
  const line = printableLine(clip(text, LONGEST_LINE));
  return `<code>${line.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)}</code>`;
}

/** `title` is HTML, and `body` Markdown. */
export function folded(title: string, body: string): string {
  return `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
}
