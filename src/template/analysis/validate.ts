// What Jinja2 refuses after parsing, when it compiles, and then the tags that scorers lack.
import { TemplateError } from "../errors";
import { MAX_DEPTH } from "../limits";
import { FILTER_NAMES, TEST_NAMES } from "../names";
import type { Source } from "../syntax/source";
import { ALLOWED_TAGS } from "../syntax/statements";
import { children, walk, type Node, type NodeOf, type Statement } from "../syntax/tree";

export function validate(statements: Statement[], source: Source): void {
  let forbidden: NodeOf<"forbidden"> | undefined;
  // First, since it makes every later recursion over the tree safe.
  walk(statements, (node, depth) => {
    if (depth > MAX_DEPTH)
      throw source.error(`This expression is more than ${MAX_DEPTH} operations deep`, node.at);
    if (node.kind === "forbidden") forbidden ??= node;
  });

  /** Under a condition, an unknown filter or test fails only if it is reached. A new scope ends that. */
  function check(node: Node, conditional: boolean): void {
    if ((node.kind === "filter" || node.kind === "test") && !conditional) {
      const names = node.kind === "filter" ? FILTER_NAMES : TEST_NAMES;
      if (!names.has(node.name)) throw source.error(`There is no ${node.kind} named "${node.name}"`, node.at);
    }
    const outside = new Set<Node>(node.kind === "with" ? node.bindings.flat() : []);
    const under = node.kind === "if" || node.kind === "conditional" || (conditional && !("body" in node));
    for (const child of children(node)) check(child, outside.has(child) ? conditional : under);
  }
  for (const statement of statements) check(statement, false);

  if (forbidden) {
    const message = `A scorer cannot use {% ${forbidden.tag} %}. Its tags are ${ALLOWED_TAGS}`;
    throw new TemplateError(message, source.position(forbidden.at), "forbidden");
  }
}
