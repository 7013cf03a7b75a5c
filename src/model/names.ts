// Which objects a person means by a name on the command line.
import { normalText } from "./text";

export const foldedName = (name: string): string => normalText(name).toLowerCase();

/** Letter case aside, a pattern matches the names that hold it, or with `*` the whole name. None matches all. */
export function nameMatcher(patterns: string[]): (name: string) => boolean {
  const expressions = patterns.map((pattern) => {
    const parts = foldedName(pattern)
      .split(/\*+/)
      .map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, "\\$&"));
    return new RegExp(parts.length > 1 ? `^${parts.join(".*")}$` : parts.join(""), "s");
  });
  return (name) =>
    expressions.length === 0 || expressions.some((expression) => expression.test(foldedName(name)));
}
