// Text as Python counts, pads, strips and recases it: by code point.
import { trimEnd, trimStart } from "../whitespace";
import { repeatText, replaceEach } from "./budget";

const ASTRAL = /[\ud800-\udbff][\udc00-\udfff]/;

function unitsAt(text: string, offset: number): number {
  return (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
}

export function textLength(text: string): number {
  if (!ASTRAL.test(text)) return text.length;
  let count = 0;
  for (let offset = 0; offset < text.length; offset += unitsAt(text, offset)) count++;
  return count;
}

/** From one character up to another. Neither may be negative. */
export function sliceText(text: string, start: number, stop: number): string {
  if (!ASTRAL.test(text)) return text.slice(start, stop);
  const offsetOf = (count: number): number => {
    let offset = 0;
    while (count-- > 0 && offset < text.length) offset += unitsAt(text, offset);
    return offset;
  };
  return text.slice(offsetOf(start), offsetOf(stop));
}

/** Of an odd margin, `^` puts the larger half on the right, and `center` does so only at an even width. */
export function pad(text: string, width: number, align: string, fill = " "): string {
  const margin = Math.max(0, width - textLength(text));
  const half = Math.floor(margin / 2) + (align === "center" ? margin & width & 1 : 0);
  const left = align === "<" ? 0 : align === ">" ? margin : half;
  return repeatText(fill, left) + text + repeatText(fill, margin - left);
}

export function strip(text: string, characters: string | null, sides: "start" | "end" | "both"): string {
  if (characters === null) {
    const rest = sides === "end" ? text : trimStart(text);
    return sides === "start" ? rest : trimEnd(rest);
  }
  const unwanted = new Set<number | undefined>();
  for (const character of characters) unwanted.add(character.codePointAt(0));
  let [start, end] = [0, text.length];
  while (sides !== "end" && unwanted.has(text.codePointAt(start))) start += unitsAt(text, start);
  while (sides !== "start" && end > start) {
    const last = end - unitsAt(text, end - 2);
    if (!unwanted.has(text.codePointAt(last))) break;
    end = last;
  }
  return text.slice(start, end);
}

/** The first character in upper case and the rest in lower case. In a title, ß becomes Ss and not SS. */
export function capitalize(text: string): string {
  const first = text.slice(0, unitsAt(text, 0));
  const upper = first.toUpperCase();
  const head = upper.slice(0, unitsAt(upper, 0));
  return head + upper.slice(head.length).toLowerCase() + text.toLowerCase().slice(first.toLowerCase().length);
}

export function titleCase(text: string): string {
  return replaceEach(text, /\p{Cased}+/gu, ([word]) => capitalize(word));
}

export function isLower(text: string): boolean {
  return /\p{Lowercase}/u.test(text) && !/[\p{Uppercase}\p{Lt}]/u.test(text);
}

export function isUpper(text: string): boolean {
  return /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text);
}
