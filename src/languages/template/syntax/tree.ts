// The syntax tree. `at` is an offset in the source.

export type Arithmetic = "+" | "-" | "*" | "/" | "//" | "%" | "**";
export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not in";

export interface Arguments {
  positional: Expression[];
  named: [string, Expression][];
  /** `*list` and `**mapping`. */
  spread?: Expression;
  spreadNamed?: Expression;
}

export type Expression = { at: number } & (
  | { kind: "literal"; value: string | bigint | number | boolean | null }
  /** A string with a `\N{…}` escape, which only Unicode's table of names could resolve. */
  | { kind: "named-character" }
  | { kind: "name"; name: string }
  /** The rendered body of a `filter` or `set` block, as the input of its first filter. */
  | { kind: "body" }
  | { kind: "list" | "tuple"; items: Expression[] }
  | { kind: "concat"; items: Expression[] }
  | { kind: "dict"; pairs: [Expression, Expression][] }
  | { kind: "attribute"; of: Expression; name: string }
  | { kind: "item"; of: Expression; key: Expression }
  | { kind: "slice"; start?: Expression; stop?: Expression; step?: Expression }
  | { kind: "call"; of: Expression; args: Arguments }
  | { kind: "filter" | "test"; of: Expression; name: string; args: Arguments }
  | { kind: "not" | "negative" | "positive"; of: Expression }
  | { kind: "arithmetic"; operator: Arithmetic; left: Expression; right: Expression }
  | { kind: "and" | "or"; left: Expression; right: Expression }
  | { kind: "compare"; left: Expression; rest: [Comparison, Expression][] }
  | { kind: "conditional"; test: Expression; yes: Expression; no?: Expression }
);

/** The left side of an assignment. `store-attribute` is `namespace.attribute`. */
export type Target = { at: number } & (
  | { kind: "store"; name: string }
  | { kind: "store-attribute"; name: string; attribute: string }
  | { kind: "unpack"; targets: Target[] }
);

export type Statement = { at: number } & (
  | { kind: "text"; text: string; raw?: boolean }
  | { kind: "print"; value: Expression }
  | { kind: "if"; branches: { test: Expression; body: Statement[] }[]; otherwise: Statement[] }
  | { kind: "set"; target: Target; value: Expression }
  | { kind: "set-block"; target: Target; value: Expression; body: Statement[] }
  | { kind: "filter-block"; value: Expression; body: Statement[] }
  | { kind: "with"; bindings: [Target, Expression][]; body: Statement[] }
  | { kind: "autoescape"; value: Expression; body: Statement[] }
  /** Kept only so that syntax errors inside it come first, as they do in Jinja2. */
  | { kind: "forbidden"; tag: string; values: Expression[]; body: Statement[] }
);

export type Node = Expression | Target | Statement;
export type NodeOf<Kind extends Node["kind"]> = Node & { kind: Kind };

export function argumentValues({ positional, named, spread, spreadNamed }: Arguments): Expression[] {
  return [...positional, ...named.map(([, value]) => value), spread, spreadNamed].filter((value) => !!value);
}

/** In the order in which Jinja2 visits them. */
export function children(node: Expression): Expression[];
export function children(node: Node): Node[];
export function children(node: Node): Node[] {
  switch (node.kind) {
    case "literal":
    case "named-character":
    case "name":
    case "body":
    case "store":
    case "store-attribute":
    case "text":
      return [];
    case "list":
    case "tuple":
    case "concat":
      return node.items;
    case "dict":
      return node.pairs.flat();
    case "attribute":
    case "not":
    case "negative":
    case "positive":
      return [node.of];
    case "item":
      return [node.of, node.key];
    case "slice":
      return [node.start, node.stop, node.step].filter((bound) => !!bound);
    case "call":
    case "filter":
    case "test":
      return [node.of, ...argumentValues(node.args)];
    case "arithmetic":
    case "and":
    case "or":
      return [node.left, node.right];
    case "compare":
      return [node.left, ...node.rest.map(([, operand]) => operand)];
    case "conditional":
      return node.no ? [node.yes, node.test, node.no] : [node.yes, node.test];
    case "unpack":
      return node.targets;
    case "print":
      return [node.value];
    case "if":
      return [...node.branches.flatMap(({ test, body }) => [test, ...body]), ...node.otherwise];
    case "set":
      return [node.target, node.value];
    case "set-block":
      return [node.target, node.value, ...node.body];
    case "filter-block":
      return [...node.body, node.value];
    case "with":
      return [
        ...node.bindings.map(([target]) => target),
        ...node.bindings.map(([, value]) => value),
        ...node.body,
      ];
    case "autoescape":
      return [node.value, ...node.body];
    case "forbidden":
      return [...node.values, ...node.body];
  }
}

/** A copy of an expression, with each of its children replaced. */
export function mapChildren<T extends Expression>(node: T, replace: (child: Expression) => Expression): T {
  const copy = (part: unknown): unknown => {
    if (typeof part !== "object" || part === null) return part;
    if (Array.isArray(part)) return part.map(copy);
    if (part !== node && "kind" in part) return replace(part as Expression);
    return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, copy(value)]));
  };
  return copy(node) as T;
}

/** Visits each node before its children. */
export function walk(nodes: Node[], visit: (node: Node, depth: number) => void, depth = 1): void {
  for (const node of nodes) {
    visit(node, depth);
    walk(children(node), visit, depth + 1);
  }
}
