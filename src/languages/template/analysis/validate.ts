// What Jinja2 refuses after parsing, when it compiles, and then the tags that scorers lack.
import { RenderError, TemplateError } from "../errors";
import { MAX_DEPTH } from "../limits";
import { FILTER_NAMES, TEST_NAMES } from "../names";
import { withBudget } from "../python/budget";
import { Undefined } from "../python/values";
import { constantValue } from "../render/evaluate";
import type { Source } from "../syntax/source";
import { ALLOWED_TAGS } from "../syntax/statements";
import { children, walk, type Expression, type Node, type NodeOf, type Statement } from "../syntax/tree";

interface Mistake {
  message: string;
  at: number;
}

interface Place {
  /** Under a condition, an unknown filter or test fails only if it is reached. A new scope ends that. */
  conditional: boolean;
  /** Inside an `autoescape` that a variable decides, only what is printed is computed while compiling. */
  volatile: boolean;
}

/** With one of these among the names of a call's arguments, Jinja2 passes them in a way that allows repeats. */
const PYTHON_KEYWORD =
  /^(False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)$/;

export function validate(statements: Statement[], source: Source): void {
  let forbidden: NodeOf<"forbidden"> | undefined;
  // First, since it makes every later recursion over the tree safe.
  walk(statements, (node, depth) => {
    if (depth > MAX_DEPTH)
      throw source.error(`This expression is more than ${MAX_DEPTH} operations deep`, node.at);
    if (node.kind === "forbidden") forbidden ??= node;
  });

  const mistake = withBudget(() => findMistake(statements, source));
  if (mistake) throw source.error(mistake.message, mistake.at);
  if (forbidden) {
    const message = `A scorer cannot use {% ${forbidden.tag} %}. Its tags are ${ALLOWED_TAGS}`;
    throw new TemplateError(message, source.position(forbidden.at), "forbidden");
  }
}

function findMistake(statements: Statement[], source: Source): Mistake | undefined {
  function isConstant(node: Expression, { volatile }: Place, printed: boolean): boolean {
    try {
      const value = constantValue(node, { source, volatile, autoescape: false });
      return value !== undefined && (printed || !(value instanceof Undefined));
    } catch (error) {
      throw error instanceof RenderError ? source.error(error.message, node.at) : error;
    }
  }

  /** What Jinja2 replaces by its value is never compiled, so `false and x | nope` is valid. */
  function isReplaced(node: Node, place: Place): boolean {
    if (node.kind === "print") return isConstant(node.value, place, true);
    return (
      !place.volatile && ("of" in node || "left" in node || "test" in node) && isConstant(node, place, false)
    );
  }

  function placeOf(child: Node, parent: Node, place: Place): Place {
    if (parent.kind === "if" || parent.kind === "conditional") return { ...place, conditional: true };
    // These tags' values, which stand before the body, belong to the scope around them.
    const isOutside =
      (parent.kind === "with" || parent.kind === "forbidden") && child.at < (parent.body[0]?.at ?? Infinity);
    return "body" in parent && !isOutside ? { ...place, conditional: false } : place;
  }

  function search(nodes: Node[], placeFor: (node: Node) => Place): Mistake | undefined {
    for (const node of nodes) {
      const place = placeFor(node);
      const inner =
        node.kind === "autoescape" && !isConstant(node.value, place, true)
          ? { ...place, volatile: true }
          : place;
      const mistake =
        ownMistake(node, place) ?? search(children(node), (child) => placeOf(child, node, inner));
      if (mistake && !isReplaced(node, place)) return mistake;
    }
    return undefined;
  }

  return search(statements, () => ({ conditional: false, volatile: false }));
}

function ownMistake(node: Node, { conditional }: Place): Mistake | undefined {
  const { at } = node;
  if ((node.kind === "filter" || node.kind === "test") && !conditional) {
    const names = node.kind === "filter" ? FILTER_NAMES : TEST_NAMES;
    if (!names.has(node.name)) return { message: `There is no ${node.kind} named "${node.name}"`, at };
  }
  if ("args" in node) {
    const names = node.args.named.map(([name]) => name);
    if (new Set(names).size < names.length && !names.some((name) => PYTHON_KEYWORD.test(name))) {
      return { message: "A named argument is given twice", at };
    }
  }
  if (node.kind === "tuple" && node.items.some((item) => item.kind === "slice")) {
    return { message: "A slice cannot be one of several indexes", at };
  }
  return undefined;
}
