// What to give a list's `q`, which finds any part of a name.
import { normalText } from "../../src/model/text";

/** A shorter part would find too much. */
const SHARED_LETTERS = 4;

/**
 * Finds a name however it is stored: the longest part with no accent, which may be composed or not, and no
 * backslash, which the search may take for an escape.
 */
export function searchText(name: string): string {
  const plain = [...normalText(name)].map((letter) => (letter.normalize("NFD") === letter ? letter : "\\"));
  const parts = plain.join("").split("\\");
  return parts.reduce((a, b) => (b.length > a.length ? b : a)).trim();
}

/** The longest of the parts of `text` that most of `all` have too. */
function mostShared(text: string, all: string[]): string {
  const letters = [...text];
  const holders = (from: number, to: number): number => {
    const part = letters.slice(from, to).join("");
    return all.filter((it) => it.includes(part)).length;
  };
  let best = { part: text, count: 1 };
  for (let from = 0; from + SHARED_LETTERS <= letters.length; from++) {
    let to = from + SHARED_LETTERS;
    const count = holders(from, to);
    if (count <= best.count) continue;
    while (to < letters.length && holders(from, to + 1) === count) to++;
    best = { part: letters.slice(from, to).join("").trim(), count };
  }
  return best.part;
}

/** Few texts that find all the names, each with the names that it finds. */
export function searchTexts(names: string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  let left = names.map((name) => ({ name, text: searchText(name) }));
  while (left[0]) {
    const texts = left.map(({ text }) => text);
    const part = mostShared(left[0].text, texts);
    const found = left.filter(({ text }) => text.includes(part)).map(({ name }) => name);
    groups.set(part, found);
    left = left.filter(({ text }) => !text.includes(part));
  }
  return groups;
}
