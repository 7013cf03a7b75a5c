// The filter language of selectors and of search expressions. docs/filters.md describes it.
import { canonicalText, conjunctsOf, keyText } from "./canonical";
import { compile, searchLeaf, selectorLeaf, type FilterInput, type Predicate } from "./compile";
import { locator, type Position } from "./error";
import { parseTree } from "./parse";
import { leavesOf, type Leaf } from "./tree";

export { quote } from "./canonical";
export { FilterError } from "./error";

export type FilterTerm = Position &
  ({ kind: "comparison"; key: string } | { kind: "call"; name: string } | { kind: "text"; text: string });

export interface Filter {
  /** The key `name['member']` reads `attributes.name.member`. */
  matches(attributes: FilterInput): boolean;
  /** In the order of the source. */
  terms: FilterTerm[];
  /** Equal for two filters only if they mean the same. */
  canonical: string;
  /** The terms that `canonical` joins with AND at its top. */
  conjuncts: string[];
}

/** Reads a live eval's selector. Throws a `FilterError`. */
export function parseFilter(source: string): Filter {
  return parseWith(source, selectorLeaf);
}

/** Reads a `search_expression`, in which `has` and its like do match. Throws a `FilterError`. */
export function parseSearchExpression(source: string): Filter {
  return parseWith(source, searchLeaf);
}

function parseWith(source: string, compileLeaf: (leaf: Leaf) => Predicate): Filter {
  const tree = parseTree(source);
  const locate = locator(source);
  // The provider only checks filters, so compiling waits for the first span.
  let predicate: Predicate | undefined;
  return {
    matches: (attributes) => (predicate ??= compile(tree, compileLeaf))(attributes),
    terms: leavesOf(tree).map((leaf) => termOf(leaf, locate(leaf.offset))),
    canonical: canonicalText(tree),
    conjuncts: conjunctsOf(tree),
  };
}

function termOf(leaf: Leaf, position: Position): FilterTerm {
  if (leaf.kind === "comparison") return { kind: "comparison", key: keyText(leaf.key), ...position };
  if (leaf.kind === "call") return { kind: "call", name: leaf.name, ...position };
  return { kind: "text", text: leaf.text, ...position };
}
