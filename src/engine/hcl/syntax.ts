// A configuration file's contents, the same for both of the engine's syntaxes.

export interface TextRange {
  start: number;
  end: number;
}

/** As much of an expression as tells which values flow where. */
export interface Expression extends TextRange {
  /**
   * The operands of a `get` are a collection and a key. Those of an `object` are keys and values in turn. Those of a
   * `for` are its collection, its result and then the rest. A splat is a `for`, and parentheses are `same`.
   */
  kind: "constant" | "name" | "get" | "call" | "tuple" | "object" | "for" | "conditional" | "same" | "other";
  operands: Expression[];
  /** A constant's value, or the name of a variable, of a function or of a `for`'s element. */
  text?: string;
  /** It is a value of JSON, and not code inside a string. */
  isJson?: boolean;
}

/** A block, or an attribute with its value. */
export interface Item extends TextRange {
  /** The block's type and labels, or the attribute's name. */
  words: string[];
  /** A block's contents. For `providers`, its entries. */
  children: Item[];
  /** Read on demand, since most are never looked into. */
  value?: () => Expression;
  /** What must stand in its place when it is taken out. */
  filler?: string;
}

export function attribute(block: Item, name: string): Item | undefined {
  return block.children.find(({ words }) => words[0] === name);
}

/** An attribute's value, where it is written out. */
export function literal(block: Item, name: string): string | undefined {
  const value = attribute(block, name)?.value?.();
  return value?.kind === "constant" ? value.text : undefined;
}

/** The values of an attribute, or of all in a block. */
export function valuesIn({ value, children }: Item): Expression[] {
  return value ? [value()] : children.flatMap(valuesIn);
}

/** As an expression would name it. */
export function addressOf({ words }: Item): string {
  return words.slice(words[0] === "resource" ? 1 : 0).join(".");
}

/** Keeps `${` and `%{` in a string from starting a template. */
export function withoutTemplates(text: string): string {
  return text.replace(/([$%])\{/g, "$1$&");
}

export function withComma(source: string, start: number, end: number): TextRange {
  const comma = /\s*,/y;
  comma.lastIndex = end;
  return { start, end: comma.test(source) ? comma.lastIndex : end };
}
