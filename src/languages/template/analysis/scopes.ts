// Which names come from outside, by Jinja2's rule: within a scope, the first mention of a name decides.
// A scope is read to its end before the scopes inside it, and `if` opens none.
import { BUILT_INS, GLOBALS } from "../names";
import type { Source } from "../syntax/source";
import { children, walk, type Node, type Statement } from "../syntax/tree";

export interface Scopes {
  /** The variables that Jinja2 lists, sorted, less the built-ins. */
  variables: string[];
  /** For each scope's body, the names that it assigns before it reads them. These hide the outside value. */
  locals: Map<Statement[], string[]>;
}

type Block = Extract<Statement, { body: Statement[] }>;

export function findScopes(statements: Statement[], source: Source): Scopes {
  const outside = new Set<string>();
  const locals: Scopes["locals"] = new Map();
  const open: Set<string>[] = [new Set(readsSelfFirst(statements) ? ["self"] : [])];
  const isKnown = (name: string): boolean => open.some((names) => names.has(name));

  function readScope(body: Statement[], block?: Block): void {
    const known = new Set<string>();
    const own: string[] = [];
    const inner: Block[] = [];
    open.push(known);
    locals.set(body, own);

    function read(node: Node, inBranch: boolean): void {
      if (node.kind === "name" || node.kind === "store" || node.kind === "store-attribute") {
        if (isKnown(node.name)) return;
        known.add(node.name);
        // A name that only a branch assigns keeps its outside value when the branch is not taken.
        if (node.kind === "store" && !inBranch) own.push(node.name);
        else outside.add(node.name);
      } else {
        if ("body" in node) inner.push(node);
        for (const part of partsInScope(node)) read(part, inBranch || node.kind === "if");
      }
    }

    if (block?.kind === "with") for (const [target] of block.bindings) read(target, false);
    if (block?.kind === "autoescape") read(block.value, false);
    for (const statement of body) read(statement, false);
    for (const next of inner) readScope(next.body, next);
    if (block?.kind === "set-block") requireKnown(block.value);
    open.pop();
  }

  /** Jinja2 never looks for names in the filter of a `set` block, and crashes on one that is new to it. */
  function requireKnown(filter: Node): void {
    walk([filter], (node) => {
      if (node.kind !== "name" || isKnown(node.name)) return;
      const advice = `Apply the filter afterwards: {% set x = x | … %}`;
      throw source.error(
        `Jinja2 cannot read "${node.name}" in the filter of a set block. ${advice}`,
        node.at,
      );
    });
  }

  readScope(statements);
  for (const name of [...BUILT_INS, ...GLOBALS]) outside.delete(name);
  // UTF-8 sorts by code point, as Python does.
  return { variables: [...outside].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))), locals };
}

/** The parts of a node that belong to the scope in which it stands, in the order in which they run. */
function partsInScope(node: Node): Node[] {
  switch (node.kind) {
    case "set":
      return [node.value, node.target];
    case "set-block":
      return [node.target];
    case "filter-block":
      return [node.value];
    case "with":
      return node.bindings.map(([, value]) => value);
    case "autoescape":
      return [];
    default:
      return children(node);
  }
}

/** `self` is the template itself, unless its first mention assigns it. */
function readsSelfFirst(statements: Statement[]): boolean {
  let first: Node | undefined;
  walk(statements, (node) => {
    if ((node.kind === "name" || node.kind === "store") && node.name === "self") first ??= node;
  });
  return first?.kind === "name";
}
