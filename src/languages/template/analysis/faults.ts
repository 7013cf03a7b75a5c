// Finds the expressions that fail, or give nothing of use, whatever a span holds.
// From the leaves up, each operation is tried and then replaced by a stand-in for the shape of its result.
import { RenderError, type Position } from "../errors";
import { BUILT_INS, FILTER_NAMES, GLOBALS, TEST_NAMES } from "../names";
import { withBudget } from "../python/budget";
import { Callable, isTrue, typeName, Undefined, type Value } from "../python/values";
import type { Source } from "../syntax/source";
import { children, mapChildren, walk, type Expression, type Node, type Statement } from "../syntax/tree";
import { shapeOf, standIn, tryOut, type Shape } from "./trials";

export interface Fault extends Position {
  kind:
    | "unknown-filter"
    | "unknown-test"
    | "not-callable"
    | "fails"
    | "field-of-text"
    | "text-as-list"
    | "text-as-number"
    | "text-as-key"
    | "not-called"
    | "generator";
  /** The name of the filter, test, function or field; for `fails`, the interpreter's message. */
  text: string;
}

/** What variables surely hold. `messages` is a formatted conversation, or one side of it. */
export type TextVariables = ReadonlyMap<string, "text" | "messages" | "text-or-list">;

/** What the names in reach stand for. */
type Names = Map<string, Expression>;

const SHAPES = new Map<string, Shape>(
  Object.entries({ str: "text", int: "int", list: "list", generator: "generator" } as const),
);
/** Whether these fail, or the type that they give, depends on what a value holds. */
const BY_CONTENT = /^(r?index|remove|pop|popitem|get|setdefault|d|default|first|last|min|max|sum)$/;
const FAILS_BY_CONTENT = /^(r?index|remove|pop|popitem)$/;
const TAKES_LIST = /^(join|list|map|(select|reject)attr|sort|unique|batch)$/;
const TYPE_TEST = /^(mapping|string|sequence|iterable|number|integer|float)$/;

const isText = (node: Expression): boolean =>
  /^(text|messages|letter)$/.test(shapeOf(node) ?? "") ||
  (node.kind === "literal" && typeof node.value === "string");
const isBuiltIn = (node: Expression): boolean => node.kind === "name" && BUILT_INS.includes(node.name);

/** The filter, test, field or function that a node names. */
function nameOf(node: Expression): string {
  if (node.kind === "call") return nameOf(node.of);
  if (node.kind === "item") return node.key.kind === "literal" ? String(node.key.value) : "";
  return "name" in node ? node.name : "";
}

function isConstant(node: Expression): boolean {
  return node.kind !== "name" && node.kind !== "call" && children(node).every(isConstant);
}

/** The format of `%` and `format`, and the length of a spread list, decide whether they fail. */
function failsByContent(node: Expression): boolean {
  if ("args" in node && (node.args.spread || node.args.spreadNamed)) return true;
  if (node.kind === "arithmetic") return node.operator === "%" && !isConstant(node.left) && isText(node.left);
  const subject = node.kind === "call" && "of" in node.of ? node.of.of : "of" in node ? node.of : node;
  if (/^format(_map)?$/.test(nameOf(node))) return !isConstant(subject);
  return node.kind === "call" && FAILS_BY_CONTENT.test(nameOf(node));
}

/** In the order of the source. */
export function findFaults(statements: Statement[], source: Source, texts: TextVariables): Fault[] {
  const faults: (Pick<Fault, "kind" | "text"> & { at: number })[] = [];

  /** Gives a stand-in that suits anything, so that one slip is one fault. */
  function report(kind: Fault["kind"], text: string, at: number): Expression {
    faults.push({ kind, text, at });
    return standIn("any", at);
  }

  function read(name: string, at: number, names: Names): Expression {
    const known = names.get(name);
    if (known) return { ...known, at };
    if (name === "transcript") return standIn("messages", at);
    return BUILT_INS.includes(name) ? { kind: "name", name, at } : standIn(texts.get(name) ?? "any", at);
  }

  /** For a place that takes a value, where a function is a slip. */
  function operand(written: Expression, names: Names): Expression {
    const node = reduce(written, names);
    return isBuiltIn(node) ? report("not-called", nameOf(node), node.at) : node;
  }

  function printed(written: Expression, names: Names): void {
    const node = reduce(written, names, printed);
    if (isBuiltIn(node)) report("not-called", nameOf(node), node.at);
    if (shapeOf(node) === "generator") report("generator", nameOf(written), node.at);
    if (shapeOf(node) === "letter") report("text-as-list", nameOf(written), node.at);
  }

  /** `use` takes each side of a choice. */
  function reduce(node: Expression, names: Names, use: typeof printed = operand): Expression {
    const { at } = node;
    switch (node.kind) {
      case "literal":
        return node;
      case "name":
        return read(node.name, at, names);
      case "body":
      case "named-character":
        return standIn("text", at);
      case "list":
      case "tuple":
      case "dict":
      case "slice":
        return mapChildren(node, (child) => operand(child, names));
      case "concat":
        node.items.forEach((item) => printed(item, names));
        return standIn("text", at);
      case "and":
      case "or": {
        const { inner, holds } = condition(node.left, names);
        if (holds !== (node.kind === "or")) use(node.right, inner);
        return standIn("any", at);
      }
      case "conditional": {
        const { inner, holds } = condition(node.test, names);
        if (holds !== false) use(node.yes, inner);
        if (holds !== true && node.no) use(node.no, inner);
        return standIn("any", at);
      }
      case "call":
        return call(node, names);
      default:
        return operate(mapChildren(node, (child) => operand(child, names)));
    }
  }

  function call(written: Expression & { kind: "call" }, names: Names): Expression {
    const { of, at } = written;
    const node = mapChildren(written, (child) => {
      if (child !== of) return operand(child, names);
      // A method stays with its object.
      return of.kind === "attribute" ? { ...of, of: operand(of.of, names) } : reduce(of, names);
    });
    if (isBuiltIn(node.of)) {
      const key = node.args.positional.find((argument) => shapeOf(argument) === "messages");
      return key ? report("text-as-key", nameOf(node), key.at) : operate(node);
    }
    if (of.kind === "attribute") return operate(node);
    const isVariable = of.kind === "name" && !names.has(of.name) && !GLOBALS.includes(of.name);
    return isVariable ? report("not-callable", of.name, of.at) : standIn("any", at);
  }

  /** The operands are reduced already. */
  function operate(node: Expression): Expression {
    const { at } = node;
    const name = nameOf(node);
    if (node.kind === "filter" && !FILTER_NAMES.has(name)) return report("unknown-filter", name, at);
    if (node.kind === "test" && !TEST_NAMES.has(name)) return report("unknown-test", name, at);
    if ("of" in node && shapeOf(node.of) === "messages") {
      const isIndex = node.kind === "item" && node.key.kind === "literal" && !isText(node.key);
      if (isIndex || (node.kind === "filter" && /^(first|last)$/.test(name))) return standIn("letter", at);
      if (node.kind === "filter" && TAKES_LIST.test(name)) return report("text-as-list", name, at);
      if (node.kind === "filter" && /^(int|float)$/.test(name)) return report("text-as-number", name, at);
    }

    const outcomes = tryOut(node, source);
    if (!outcomes) return standIn("any", at);
    const values = outcomes.filter((outcome): outcome is Value => !(outcome instanceof RenderError));
    const [value] = values;
    if (value === undefined) {
      if (failsByContent(node)) return standIn("any", at);
      const lacksMethod = node.kind === "call" && /no such attribute|^Cannot call/.test(String(outcomes[0]));
      return lacksMethod
        ? report("not-callable", name, node.of.at)
        : report("fails", (outcomes[0] as RenderError).message, at);
    }
    const isField = node.kind === "attribute" || (node.kind === "item" && isText(node.key));
    if (isField && isText(node.of) && (value instanceof Undefined || value instanceof Callable))
      return report(value instanceof Undefined ? "field-of-text" : "not-called", name, at);
    if (isField && shapeOf(node.of) === "text-or-list" && values.every((it) => it instanceof Undefined))
      return report("field-of-text", name, at);
    if (isConstant(node) && typeof value !== "object") return { kind: "literal", value, at };

    const byContent =
      BY_CONTENT.test(name) ||
      node.kind === "attribute" ||
      (node.kind === "item" && node.key.kind !== "slice");
    if (byContent || values.some((other) => typeName(other) !== typeName(value))) return standIn("any", at);
    const formats = node.kind === "call" && isBuiltIn(node.of);
    return standIn(formats && value === "" ? "messages" : (SHAPES.get(typeName(value)) ?? "any"), at);
  }

  /** A template that asks for a name's type, or whether it has a field, is written for several shapes. */
  function condition(test: Expression, names: Names): { inner: Names; holds?: boolean } {
    let inner = names;
    walk([test], (node) => {
      if (node.kind !== "test") return;
      if (TYPE_TEST.test(node.name) || (/defined$/.test(node.name) && node.of.kind !== "name"))
        forget([node.of], (inner = new Map(inner)), "name");
    });
    const node = operand(test, inner);
    return { inner, holds: node.kind === "literal" ? isTrue(node.value) : undefined };
  }

  function forget(nodes: Node[], names: Names, kind: "name" | "store"): void {
    walk(nodes, (node) => node.kind === kind && names.set(node.name, standIn("any", node.at)));
  }

  function assign(target: Node, value: Expression, names: Names): void {
    // A list or a mapping can be changed afterwards.
    if (target.kind === "store" && children(value).length === 0 && /^(name|literal)$/.test(value.kind))
      names.set(target.name, value);
    else forget([target], names, "store");
  }

  function visit(body: Statement[], names: Names): void {
    for (const node of body) {
      if (node.kind === "print") printed(node.value, names);
      else if (node.kind === "set") assign(node.target, reduce(node.value, names), names);
      else if (node.kind === "if") visitIf(node, names);
      else if (node.kind === "with") {
        const inner = new Map(names);
        for (const [target, value] of node.bindings) assign(target, reduce(value, names), inner);
        visit(node.body, inner);
      } else if ("value" in node) {
        const inner = new Map(names);
        visit(node.body, inner);
        const value = operand(node.value, inner);
        if (node.kind === "set-block") assign(node.target, value, names);
      }
    }
  }

  function visitIf(node: Statement & { kind: "if" }, names: Names): void {
    let sofar: ReturnType<typeof condition> = { inner: names };
    for (const { test, body } of node.branches) {
      if (sofar.holds) break;
      sofar = condition(test, sofar.inner);
      if (sofar.holds !== false) visit(body, new Map(sofar.inner));
    }
    if (!sofar.holds) visit(node.otherwise, new Map(sofar.inner));
    forget([node], names, "store");
  }

  try {
    withBudget(() => visit(statements, new Map()));
  } catch (error) {
    // With values nested too deeply, the rest of the template goes unjudged.
    if (!(error instanceof RenderError)) throw error;
  }
  return faults.sort((a, b) => a.at - b.at).map(({ at, ...fault }) => ({ ...fault, ...source.position(at) }));
}
