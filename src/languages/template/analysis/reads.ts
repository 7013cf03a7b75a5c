// Follows the flow of a template to find each read of an outside name, and whether it may be unset there.
import { argumentValues, children, walk, type Expression, type Node, type Statement } from "../syntax/tree";

export interface Read {
  name: string;
  at: number;
  guarded: boolean;
  /** The attributes after the name, less a method that is called. */
  attributes: string[];
  /** Set if the name itself is called. */
  call?: Expression & { kind: "call" };
}

const PROVIDES_FOR_UNSET = new Set(["default", "d", "defined", "undefined"]);
/** Filters and tests that fail on an unset value. */
const NEEDS_VALUE = new Set(
  "abs filesizeformat float indent int round tojson wordwrap divisibleby even odd ge greaterthan gt le lessthan lt".split(
    " ",
  ),
);

/** What one block or branch adds to what is known around it. */
class Facts {
  readonly assigned = new Set<string>();
  /** Tested by a condition, or assigned on some paths. */
  readonly providedFor = new Set<string>();

  /** Returns the facts, with the names in `condition` provided for. */
  test(condition: Node): this {
    walk([condition], (node) => node.kind === "name" && this.providedFor.add(node.name));
    return this;
  }

  assign(target: Node): this {
    walk([target], (node) => node.kind === "store" && this.assigned.add(node.name));
    return this;
  }
}

/** In the order of the source. */
export function findReads(statements: Statement[]): Read[] {
  const reads: Read[] = [];
  const stack: Facts[] = [];

  function within(facts: Facts, visit: () => void): Facts {
    stack.push(facts);
    visit();
    stack.pop();
    return facts;
  }

  function visitBody(body: Statement[], facts = new Facts()): Facts {
    return within(facts, () => body.forEach((statement) => visitStatement(statement, facts)));
  }

  function visitStatement(node: Statement, facts: Facts): void {
    if (node.kind === "if") return visitIf(node, facts);
    const inner = new Facts();
    if (node.kind === "with") {
      for (const [target, value] of node.bindings) {
        visit(value, false);
        inner.assign(target);
      }
    }
    if (node.kind === "autoescape") visit(node.value, false);
    if ("body" in node) visitBody(node.body, inner);
    if ("value" in node && node.kind !== "autoescape") within(inner, () => visit(node.value, false));
    if ("target" in node) facts.assign(node.target);
  }

  function visitIf({ branches, otherwise }: Statement & { kind: "if" }, facts: Facts): void {
    const tested = new Facts();
    const paths: Facts[] = [];
    within(tested, () => {
      for (const { test, body } of branches) {
        visit(test, true);
        tested.test(test);
        paths.push(visitBody(body));
      }
      paths.push(visitBody(otherwise));
    });
    for (const path of paths)
      for (const name of [...path.assigned, ...path.providedFor]) facts.providedFor.add(name);
    for (const name of paths[0]?.assigned ?? []) {
      if (paths.every((path) => path.assigned.has(name))) facts.assigned.add(name);
    }
  }

  /** `guarded`: whatever takes this expression's value copes with an unset one. */
  function visit(node: Expression, guarded: boolean): void {
    switch (node.kind) {
      case "name":
        return visitChain(node, guarded);
      case "attribute":
        return visitChain(node, false);
      case "call":
        visitChain(node.of, false, node);
        return argumentValues(node.args).forEach((value) => visit(value, guarded));
      case "filter":
      case "test":
        visit(node.of, PROVIDES_FOR_UNSET.has(node.name) || (guarded && !NEEDS_VALUE.has(node.name)));
        return argumentValues(node.args).forEach((value) => visit(value, guarded));
      case "and":
      case "or":
        visit(node.left, true);
        within(new Facts().test(node.left), () => visit(node.right, guarded));
        return;
      case "conditional":
        visit(node.test, true);
        within(new Facts().test(node.test), () =>
          [node.yes, node.no].forEach((side) => side && visit(side, guarded)),
        );
        return;
      case "item":
        visit(node.of, false);
        return visit(node.key, guarded);
      default:
        return children(node).forEach((child) => visit(child, guarded && !failsOnUnset(node)));
    }
  }

  function visitChain(node: Expression, guarded: boolean, call?: Read["call"]): void {
    const attributes: string[] = [];
    for (; node.kind === "attribute"; node = node.of) attributes.unshift(node.name);
    if (node.kind !== "name") return visit(node, guarded);
    const { name, at } = node;
    if (stack.some((facts) => facts.assigned.has(name))) return;
    guarded ||= stack.some((facts) => facts.providedFor.has(name));
    if (call && attributes.length > 0) reads.push({ name, at, guarded, attributes: attributes.slice(0, -1) });
    else reads.push({ name, at, guarded, attributes, call });
  }

  visitBody(statements);
  return reads.sort((a, b) => a.at - b.at);
}

function failsOnUnset(node: Expression): boolean {
  if (node.kind === "compare") return node.rest.some(([operator]) => /[<>]/.test(operator));
  return node.kind === "arithmetic" || node.kind === "negative" || node.kind === "positive";
}
