// Jinja2's expressions, from the loosest binding to the tightest.
import type { Tokens } from "./tokens";
import type { Arguments, Arithmetic, Comparison, Expression } from "./tree";

type Parse = (tokens: Tokens) => Expression;

const CONSTANTS = new Map(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);

/** One item, or with a comma a tuple. Only parentheses may be empty. */
export function parseTuple(
  tokens: Tokens,
  parseItem: Parse = parseExpression,
  mayBeEmpty = false,
): Expression {
  let { at } = tokens.current;
  const items: Expression[] = [];
  while (!tokens.is("}}", "%}", ")")) {
    const item = parseItem(tokens);
    if (items.length === 0 && !tokens.is(",")) return item;
    items.push(item);
    if (!tokens.is(",")) break;
    at = tokens.next().at;
  }
  if (items.length === 0 && !mayBeEmpty) throw tokens.expected("an expression");
  return { kind: "tuple", items, at };
}

export function parseExpression(tokens: Tokens): Expression {
  return tokens.nested(() => {
    const { at } = tokens.current;
    let yes = parseOr(tokens);
    while (tokens.skip("if")) {
      const test = parseOr(tokens);
      yes = {
        kind: "conditional",
        test,
        yes,
        no: tokens.skip("else") ? parseExpression(tokens) : undefined,
        at,
      };
    }
    return yes;
  });
}

function logical(kind: "and" | "or", parseOperand: Parse): Parse {
  return (tokens) => {
    const { at } = tokens.current;
    let left = parseOperand(tokens);
    while (tokens.skip(kind)) left = { kind, left, right: parseOperand(tokens), at };
    return left;
  };
}

function arithmetic(operators: Arithmetic[], parseOperand: Parse): Parse {
  return (tokens) => {
    const { at } = tokens.current;
    let left = parseOperand(tokens);
    while (tokens.is(...operators)) {
      const operator = tokens.next().text as Arithmetic;
      left = { kind: "arithmetic", operator, left, right: parseOperand(tokens), at };
    }
    return left;
  };
}

/** An expression without an inline `if`. */
export const parseOr = logical("or", logical("and", parseNot));
const parseSum = arithmetic(["+", "-"], parseConcat);
const parseProduct = arithmetic(["*", "/", "//", "%"], arithmetic(["**"], parseFiltered));

function parseNot(tokens: Tokens): Expression {
  const { at } = tokens.current;
  return tokens.skip("not")
    ? { kind: "not", of: tokens.nested(() => parseNot(tokens)), at }
    : parseComparison(tokens);
}

function parseComparison(tokens: Tokens): Expression {
  const { at } = tokens.current;
  const left = parseSum(tokens);
  const rest: [Comparison, Expression][] = [];
  for (;;) {
    const negated = tokens.is("not") && tokens.peek().text === "in" && tokens.skip("not");
    if (!tokens.is("==", "!=", "<", "<=", ">", ">=", "in")) break;
    const operator = tokens.next().text as Comparison;
    rest.push([negated ? "not in" : operator, parseSum(tokens)]);
  }
  return rest.length > 0 ? { kind: "compare", left, rest, at } : left;
}

function parseConcat(tokens: Tokens): Expression {
  const { at } = tokens.current;
  const first = parseProduct(tokens);
  const items = [first];
  while (tokens.skip("~")) items.push(parseProduct(tokens));
  return items.length > 1 ? { kind: "concat", items, at } : first;
}

function parseFiltered(tokens: Tokens): Expression {
  let of = parseSigned(tokens);
  for (;;) {
    if (tokens.skip("|")) of = parseFilter(tokens, of);
    else if (tokens.is("is")) of = parseTest(tokens, of);
    else if (tokens.is("(")) of = parseCall(tokens, of);
    else return of;
  }
}

function parseSigned(tokens: Tokens): Expression {
  if (!tokens.is("-", "+")) return parsePostfix(tokens);
  const { text, at } = tokens.next();
  return { kind: text === "-" ? "negative" : "positive", of: tokens.nested(() => parseSigned(tokens)), at };
}

function parsePostfix(tokens: Tokens): Expression {
  let of = parsePrimary(tokens);
  for (;;) {
    const { at } = tokens.current;
    if (tokens.skip(".")) of = parseDot(tokens, of, at);
    else if (tokens.skip("[")) of = { kind: "item", of, key: parseKey(tokens, at), at };
    else if (tokens.is("(")) of = parseCall(tokens, of);
    else return of;
  }
}

export function parsePrimary(tokens: Tokens): Expression {
  const token = tokens.current;
  const { at } = token;
  if (token.kind === "string") return parseStrings(tokens);
  if (token.kind === "number") {
    tokens.next();
    return { kind: "literal", value: token.value, at };
  }
  if (token.kind === "name") {
    const value = CONSTANTS.get(tokens.next().text);
    return value === undefined ? { kind: "name", name: token.text, at } : { kind: "literal", value, at };
  }
  if (tokens.skip("[")) return { kind: "list", items: parseItems(tokens, "]", parseExpression), at };
  if (tokens.skip("{")) return { kind: "dict", pairs: parseItems(tokens, "}", parsePair), at };
  if (!tokens.skip("(")) throw tokens.expected("an expression");
  const inner = parseTuple(tokens, parseExpression, true);
  tokens.expect(")");
  return inner;
}

/** Strings side by side are one string. */
function parseStrings(tokens: Tokens): Expression {
  const { at } = tokens.current;
  const parts: (string | undefined)[] = [];
  for (; tokens.current.kind === "string"; tokens.next()) parts.push(tokens.current.value);
  return parts.includes(undefined)
    ? { kind: "named-character", at }
    : { kind: "literal", value: parts.join(""), at };
}

/** Up to and including the closing bracket. A final comma is allowed. */
function parseItems<T>(tokens: Tokens, closer: string, parseItem: (tokens: Tokens) => T): T[] {
  const items: T[] = [];
  while (!tokens.skip(closer)) {
    items.push(parseItem(tokens));
    if (!tokens.is(closer) && !tokens.skip(",")) throw tokens.expected(`"," or "${closer}"`);
  }
  return items;
}

function parsePair(tokens: Tokens): [Expression, Expression] {
  const key = parseExpression(tokens);
  tokens.expect(":");
  return [key, parseExpression(tokens)];
}

function parseDot(tokens: Tokens, of: Expression, at: number): Expression {
  const token = tokens.next();
  if (token.kind === "name") return { kind: "attribute", of, name: token.text, at };
  if (token.kind !== "number" || typeof token.value !== "bigint")
    throw tokens.expected("a name after the dot", token);
  return { kind: "item", of, key: { kind: "literal", value: token.value, at }, at };
}

function parseKey(tokens: Tokens, at: number): Expression {
  const items: Expression[] = [];
  while (!tokens.skip("]")) {
    if (items.length > 0) tokens.expect(",");
    items.push(parseIndex(tokens));
  }
  return items.length === 1 && items[0] ? items[0] : { kind: "tuple", items, at };
}

function parseIndex(tokens: Tokens): Expression {
  const { at } = tokens.current;
  const start = tokens.is(":") ? undefined : parseExpression(tokens);
  if (!tokens.skip(":") && start) return start;
  const stop = tokens.is(":", "]", ",") ? undefined : parseExpression(tokens);
  const step = tokens.skip(":") && !tokens.is("]", ",") ? parseExpression(tokens) : undefined;
  return { kind: "slice", start, stop, step, at };
}

function parseCall(tokens: Tokens, of: Expression): Expression {
  return { kind: "call", of, at: tokens.current.at, args: parseArguments(tokens) };
}

/** None, unless a parenthesis follows. */
function parseArguments(tokens: Tokens): Arguments {
  const args: Arguments = { positional: [], named: [] };
  const { at } = tokens.current;
  const refuse = (misplaced: unknown): void => {
    if (misplaced)
      throw tokens.source.error("Arguments go in this order: plain, name=value, *list, **mapping", at);
  };
  if (!tokens.skip("(")) return args;
  parseItems(tokens, ")", () => {
    const isNamed = tokens.current.kind === "name" && tokens.peek().text === "=";
    refuse(args.spreadNamed);
    if (isNamed) {
      const name = tokens.next().text;
      tokens.next();
      args.named.push([name, parseExpression(tokens)]);
    } else if (tokens.skip("**")) {
      args.spreadNamed = parseExpression(tokens);
    } else {
      refuse(args.spread ?? (args.named.length > 0 && !tokens.is("*")));
      if (tokens.skip("*")) args.spread = parseExpression(tokens);
      else args.positional.push(parseExpression(tokens));
    }
  });
  return args;
}

function parseDottedName(tokens: Tokens): string {
  let name = tokens.name().text;
  while (tokens.skip(".")) name += `.${tokens.name().text}`;
  return name;
}

/** One filter, after its bar. */
export function parseFilter(tokens: Tokens, of: Expression): Expression {
  return {
    kind: "filter",
    of,
    at: tokens.current.at,
    name: parseDottedName(tokens),
    args: parseArguments(tokens),
  };
}

function parseTest(tokens: Tokens, of: Expression): Expression {
  const { at } = tokens.next();
  const negated = tokens.skip("not");
  const name = parseDottedName(tokens);
  if (tokens.is("is")) throw tokens.source.error('Tests cannot be chained with "is"', tokens.current.at);
  // One argument needs no parentheses: `n is divisibleby 3`.
  const startsValue = ["name", "string", "number"].includes(tokens.current.kind) || tokens.is("[", "{");
  const bare = startsValue && !tokens.is("else", "or", "and");
  const args = bare ? { positional: [parsePostfix(tokens)], named: [] } : parseArguments(tokens);
  const test: Expression = { kind: "test", of, name, args, at };
  return negated ? { kind: "not", of: test, at } : test;
}
