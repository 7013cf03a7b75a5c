// The outline of a configuration file, the same for both of the engine's syntaxes.

export interface Span {
  start: number;
  end: number;
}

/** A block, or an attribute with its value. */
export interface Item extends Span {
  /** The block's type and labels, or the attribute's name. */
  words: string[];
  /** A block's contents. For `providers`, its entries. */
  children: Item[];
  /** An attribute's value, where it is one plain string. */
  literal?: string;
  /** What must stand in its place when it is taken out. */
  filler?: string;
}

export interface Outline {
  items: Item[];
  /** The file with all but its expressions' code blanked, each character in its place. */
  mask: string;
  /** Mends the syntax after items were taken out. */
  tidy(text: string): string;
}
