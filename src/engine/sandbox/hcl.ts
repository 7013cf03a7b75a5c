// Outlines a file in native syntax. Expressions are only skipped: judging them is the engine's job.
import type { Item, Outline } from "./item";
import { maskText } from "./mask";

const WORD = /\s*([\p{L}\p{N}_.-]+|" *")/uy;
const AFTER_WORDS = /\s*([=:{])/y;
const END_OF_BODY = /\s*(\}|$)/y;
const BRACKET_OR_END = /[([{]|[)\]}]|[\n,]|$/g;

/** Blocks nest a few deep. Past this, the file is the engine's to refuse. */
const DEEPEST = 50;

class Reader {
  private position = 0;

  constructor(
    private readonly source: string,
    private readonly mask: string,
  ) {}

  /** Null on a syntax error. */
  body(depth: number, parent = ""): Item[] | null {
    const items: Item[] = [];
    for (;;) {
      const end = this.take(END_OF_BODY);
      if (end !== null) return (end === "}") === depth > 0 ? items : null;
      const item = depth < DEEPEST && this.item(depth, parent);
      if (!item) return null;
      items.push(item);
    }
  }

  private take(pattern: RegExp): string | null {
    pattern.lastIndex = this.position;
    const token = pattern.exec(this.mask)?.[1];
    if (token === undefined) return null;
    this.position = pattern.lastIndex;
    return this.source.slice(this.position - token.length, this.position);
  }

  private item(depth: number, parent: string): Item | null {
    const words: string[] = [];
    let start: number | undefined;
    for (let word = this.take(WORD); word !== null; word = this.take(WORD)) {
      start ??= this.position - word.length;
      words.push(word.replaceAll('"', ""));
    }
    const sign = this.take(AFTER_WORDS);
    if (start === undefined || sign === null) return null;
    if (sign === "{" || (parent === "module" && words[0] === "providers" && this.take(/\s*(\{)/y))) {
      const children = this.body(depth + 1, words[0]);
      return children && { words, children, start, end: this.position };
    }
    const valueStart = this.position;
    if (!this.skipExpression()) return null;
    const plain = /^(\s*")( *)"\s*$/.exec(this.mask.slice(valueStart, this.position));
    const from = valueStart + (plain?.[1]?.length ?? 0);
    const literal = plain ? this.source.slice(from, from + plain[2]!.length) : undefined;
    return { words, children: [], literal, start, end: this.position };
  }

  private skipExpression(): boolean {
    let depth = 0;
    BRACKET_OR_END.lastIndex = this.position;
    for (;;) {
      const { 0: token, index } = BRACKET_OR_END.exec(this.mask)!;
      if (token !== "" && "([{".includes(token)) depth++;
      else if (depth === 0 || token === "") {
        this.position = token === "," ? index + 1 : index;
        return depth === 0;
      } else if (")]}".includes(token)) depth--;
    }
  }
}

/** Null when the file is not well formed. */
export function outlineHcl(source: string): Outline | null {
  const mask = maskText(source);
  const items = new Reader(source, mask).body(0);
  return items && { items, mask, tidy: (text) => text };
}
