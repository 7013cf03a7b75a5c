// What the grammar builds. Offsets count UTF-16 units from the start of the filter.

export interface Literal {
  type: "string" | "number" | "boolean" | "word";
  /** Without quotes and escapes. */
  text: string;
  /** As the canonical form writes it. */
  spelling: string;
  offset: number;
}

/** `name`, or `name['member']`. */
export interface Key {
  name: string;
  member: string | null;
}

export type Operator =
  "=" | "<" | "<=" | ">" | ">=" | "BETWEEN" | "IN" | "EXISTS" | "LIKE" | "ILIKE" | "CONTAINS" | "REGEXP";

export interface Comparison {
  kind: "comparison";
  key: Key;
  operator: Operator;
  /** `!=`, `NOT IN` and their like. */
  negated: boolean;
  values: Literal[];
  offset: number;
}

export type Argument = Literal | { type: "key"; key: Key } | { type: "list"; values: Literal[] };

export interface Call {
  kind: "call";
  name: string;
  args: Argument[];
  offset: number;
}

export type Leaf = Comparison | Call | { kind: "text"; text: string; offset: number };

export type FilterNode =
  | Leaf
  | { kind: "not"; operand: FilterNode }
  | { kind: "and"; operands: FilterNode[] }
  | { kind: "or"; operands: FilterNode[] };

/** In the order of the source. */
export function leavesOf(node: FilterNode): Leaf[] {
  if (node.kind === "not") return leavesOf(node.operand);
  return "operands" in node ? node.operands.flatMap(leavesOf) : [node];
}
