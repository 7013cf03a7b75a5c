// Expressions to values.
import { RenderError, unsupported } from "../errors";
import { getAttribute, getItem } from "../python/access";
import { collect, joinText } from "../python/budget";
import { COMPARISONS } from "../python/compare";
import { applySign, calculate } from "../python/operators";
import { escapeHtml, str } from "../python/print";
import { slice } from "../python/sequences";
import {
  Callable,
  cannot,
  charge,
  Dict,
  isTrue,
  iterate,
  Markup,
  requireText,
  Sequence,
  Undefined,
  type Call,
  type Value,
} from "../python/values";
import type { Source } from "../syntax/source";
import type { Arguments, Expression, NodeOf } from "../syntax/tree";
import { apply } from "./filters";

export interface Context {
  readonly source: Source;
  readonly autoescape: boolean;
  /** Whether a variable decides `autoescape`, in which case Jinja2's `~` forgets what was safe. */
  readonly volatile: boolean;
  /** Whether this is the attempt to compute a constant. */
  readonly compiling?: boolean;
  /** What a `filter` or `set` block has rendered. */
  readonly body?: Value;
  read(name: string): Value;
}

const NO_NAMES: ReadonlyMap<string, Value> = new Map();
const NO_ELSE = new Undefined('An inline "if" was false and has no "else"');

/** Gives a RenderError the place of the innermost node that it passes. */
export function locate(error: unknown, source: Source, at: number): unknown {
  if (error instanceof RenderError && error.line === undefined) Object.assign(error, source.position(at));
  return error;
}

export function evaluate(node: Expression, context: Context): Value {
  try {
    if (context.compiling && needsRunning(node, context)) notConstant();
    return charge(compute(node, context));
  } catch (error) {
    throw locate(error, context.source, node.at);
  }
}

/**
 * Jinja2 computes what it can while compiling, and a few of its rules differ there. This is the value that it
 * finds, if any.
 */
export function constantValue(node: Expression, context: Omit<Context, "read">): Value | undefined {
  const { source, autoescape, volatile } = context;
  try {
    return evaluate(node, { source, autoescape, volatile, compiling: true, read: notConstant });
  } catch (error) {
    if (error instanceof RenderError && error.reason !== "limit") return undefined;
    throw error;
  }
}

/** Made once and with a place, since a stack and a position cost more than most renders. Nobody sees it. */
const NOT_CONSTANT = Object.assign(new RenderError("Not a constant"), { line: 1, column: 1 });

function notConstant(): never {
  throw NOT_CONSTANT;
}

function needsRunning(node: Expression, { volatile }: Context): boolean {
  if (volatile && "args" in node) return true;
  if (node.kind === "filter") return /^(map|random|(select|reject)(attr)?)$/.test(node.name);
  return node.kind === "call" || node.kind === "body";
}

function compute(node: Expression, context: Context): Value {
  switch (node.kind) {
    case "literal":
      return node.value;
    case "name":
      return context.read(node.name);
    case "body":
      return context.body ?? "";
    case "list":
    case "tuple":
      return new Sequence(
        node.kind,
        node.items.map((item) => evaluate(item, context)),
      );
    case "dict":
      return new Dict(node.pairs.map(([key, value]) => [evaluate(key, context), evaluate(value, context)]));
    case "concat":
      return concatenate(node, context);
    case "attribute":
      return getAttribute(evaluate(node.of, context), node.name);
    case "item":
      return subscript(evaluate(node.of, context), node.key, context);
    case "call": {
      const callee = evaluate(node.of, context);
      if (!(callee instanceof Callable)) throw cannot("call", callee);
      return callee.call(evaluateArguments(node.args, context));
    }
    case "filter":
    case "test":
      return apply(node.kind, node.name, evaluate(node.of, context), evaluateArguments(node.args, context));
    case "not":
      return !isTrue(evaluate(node.of, context));
    case "negative":
    case "positive":
      return applySign(node.kind, evaluate(node.of, context));
    case "arithmetic":
      return calculate(node.operator, evaluate(node.left, context), evaluate(node.right, context));
    case "and":
    case "or": {
      const left = evaluate(node.left, context);
      return isTrue(left) === (node.kind === "or") ? left : evaluate(node.right, context);
    }
    case "compare":
      return compare(node, context);
    case "conditional": {
      const side = isTrue(evaluate(node.test, context)) ? node.yes : node.no;
      return side ? evaluate(side, context) : context.compiling ? notConstant() : NO_ELSE;
    }
    case "named-character":
      throw unsupported("The escape \\N{…}");
    case "slice":
      return new Undefined("A slice cannot be one of several indexes");
  }
}

function concatenate(node: NodeOf<"concat">, context: Context): Value {
  const { autoescape, volatile, compiling } = context;
  const values = node.items.map((item) => evaluate(item, context));
  const hasSafe = autoescape && !volatile && !compiling && values.some((value) => value instanceof Markup);
  const staysSafe = hasSafe && constantValue(node, context) === undefined;
  return staysSafe ? new Markup(joinText(values, "", escapeHtml)) : joinText(values, "", str);
}

function subscript(value: Value, key: Expression, context: Context): Value {
  if (key.kind !== "slice") return getItem(value, evaluate(key, context));
  const bound = (node?: Expression): Value => (node ? evaluate(node, context) : null);
  return slice(value, bound(key.start), bound(key.stop), bound(key.step));
}

function compare(node: NodeOf<"compare">, context: Context): boolean {
  let left = evaluate(node.left, context);
  for (const [operator, operand] of node.rest) {
    const right = evaluate(operand, context);
    if (!COMPARISONS[operator](left, right)) return false;
    left = right;
  }
  return true;
}

function evaluateArguments(args: Arguments, context: Context): Call {
  const { autoescape } = context;
  let positional = args.positional.map((value) => evaluate(value, context));
  if (args.spread)
    positional = positional.concat(collect(iterate(evaluate(args.spread, context))).map(charge));
  if (args.named.length === 0 && !args.spreadNamed) return { positional, named: NO_NAMES, autoescape };

  const named = new Map(args.named.map(([name, value]) => [name, evaluate(value, context)]));
  const mapping = args.spreadNamed ? evaluate(args.spreadNamed, context) : new Dict();
  if (!(mapping instanceof Dict)) throw cannot("take named arguments from", mapping);
  for (const [key, value] of mapping.entries()) {
    if (named.has(requireText(key))) throw new RenderError("A named argument is given twice");
    named.set(requireText(key), charge(value));
  }
  return { positional, named, autoescape };
}
