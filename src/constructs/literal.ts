// The engine reads every string of a synthesised file as a template. Users' text must stay text.
import { Tokenization } from "cdktf";

/**
 * Signs that would start a template sequence or spoil the one behind them (a string token, a number token,
 * the next match), and carriage returns, after which the engine fills in no token.
 */
const SPECIAL = /(?<![$%])[$%]+?(?=\$\{TfToken\[|\{(?!TfToken\[)|-\d|\r)|\r/g;

/**
 * Writes them as an expression, `${"$"}{`. The usual `$${` would not do: cdktf takes it for an open
 * expression, and drops the braces of the next token.
 */
function literalText(text: string): string {
  return text.replace(SPECIAL, (special) => `\${${JSON.stringify(special)}}`);
}

/** A copy of plain data whose strings and keys arrive as written. Tokens in it still work. */
export function literal<T>(value: T): T {
  if (typeof value === "string") return literalText(value) as T;
  if (Array.isArray(value)) return value.map(literal) as T;
  if (typeof value !== "object" || value === null || Tokenization.isResolvable(value)) return value;
  return Object.fromEntries(Object.entries(value).map(literal)) as T;
}
