// The engine reads every string of a synthesised file as a template. Users' text must stay text.

/** Signs that would start a template sequence, or spoil the string token or number token behind them. */
const SIGNS = /(?<![$%])[$%]+?(?=\$\{TfToken\[|\{(?!TfToken\[)|-\d)/g;

/**
 * Writes the signs as an expression, `${"$"}{`. The usual `$${` would not do: cdktf takes it for an open
 * expression, and drops the braces of the next token.
 */
function literalText(text: string): string {
  return text.replace(SIGNS, (signs) => `\${"${signs}"}`);
}

/** A copy of plain data whose strings and keys arrive as written. Tokens in it still work. */
export function literal<T>(value: T): T {
  if (typeof value === "string") return literalText(value) as T;
  if (Array.isArray(value)) return value.map(literal) as T;
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(literal)) as T;
}
