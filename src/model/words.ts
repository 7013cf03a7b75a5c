// The text of a message, which knows which of its parts are ours and which it quotes. The provider cannot see
// what the engine marks as sensitive, so a quote is shown only by whoever can prove that it is not.
import { quoted } from "./text";

export type Path = (string | number)[];

/** An attribute of the message's own resource, the prompt with this config hash, or another live eval's name. */
export type Source = Path | { prompt: string } | { liveEval: string };

export interface Quote {
  text: string;
  /** What is said in its place. */
  standIn: string;
  /** Left out, it may come from any part of the resource, or of a scorer that it attaches. */
  from?: Source;
  /** The engine prints ids itself, though a slug is made from a name. */
  isId?: true;
}

/** Only `parts` survives the way to another process. */
export class Words {
  constructor(readonly parts: (string | Quote)[]) {}

  toString(): string {
    return wholeText(this);
  }
}

/** Words, or a string that is written out in the source. One that was put together is a type error. */
export type Sayable<T extends string> = Words | (T & (object extends Record<T, true> ? never : unknown));

export const WITHHELD = "(withheld)";

/** For text that no attribute's value can have reached. */
export function ours(text: string | Words): Words {
  return typeof text === "string" ? new Words([text]) : text;
}

export function quote(text: string, standIn = WITHHELD, from?: Source): Words {
  return new Words(text === standIn ? [text] : [{ text, standIn, from }]);
}

/** In quotation marks. */
export function named(text: string, standIn = WITHHELD): Words {
  return quote(quoted(text), standIn);
}

/** What the message can do without. */
export function aside(text: string): Words {
  return quote(text, "");
}

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export function isUuid(text: string): boolean {
  return UUID.test(text);
}

/** What the API calls an object. */
export function idOf(id: string, from?: Source): Words {
  return isUuid(id) ? ours(id) : new Words([{ text: id, standIn: WITHHELD, from, isId: true }]);
}

/** A string that is put in counts as a quote. */
export function say(texts: TemplateStringsArray, ...values: (Words | string | number)[]): Words {
  const partsOf = (value: Words | string | number = ours("")): Words["parts"] =>
    typeof value === "number" ? [String(value)] : (typeof value === "string" ? quote(value) : value).parts;
  return new Words(texts.flatMap((text, index) => [text, ...partsOf(values[index])]).filter(Boolean));
}

export function joined(all: Words[], separator: string): Words {
  return new Words(all.flatMap(({ parts }, index) => (index > 0 ? [separator, ...parts] : parts)));
}

/** Says where the quotes come from that do not say so yet. */
export function takenFrom(from: Source, { parts }: Words): Words {
  return new Words(parts.map((it) => (typeof it === "string" || it.from ? it : { ...it, from })));
}

export function quotesIn({ parts }: Words): Quote[] {
  return parts.filter((it) => typeof it !== "string");
}

/** Says whether a quote may be shown. */
export type View = (quote: Quote) => boolean;

export function textIn(view: View, { parts }: Words): string {
  return parts.map((it) => (typeof it === "string" ? it : view(it) ? it.text : it.standIn)).join("");
}

/** For values that never passed through the engine, and so have no marks. */
export function wholeText(words: Words): string {
  return textIn(() => true, words);
}
