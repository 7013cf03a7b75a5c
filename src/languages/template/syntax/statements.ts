// Text, `{{ … }}` and the six statements that a scorer may use.
import { parseExpression, parseFilter, parseOr, parseTuple } from "./expressions";
import { FORBIDDEN_TAGS, type ParseBody } from "./forbidden";
import type { Token } from "./lexer";
import type { Source } from "./source";
import { parseTarget } from "./targets";
import { Tokens } from "./tokens";
import type { Expression, Statement, Target } from "./tree";

export const ALLOWED_TAGS = "if, set, with, filter, raw and autoescape";

interface OpenBlock {
  tag: Token;
  closers: string[];
}

export function parse(source: Source): Statement[] {
  return parseStatements(new Tokens(source));
}

/** Stops at the end of the template, or on the name of a tag that closes `open`. */
function parseStatements(tokens: Tokens, open?: OpenBlock): Statement[] {
  const statements: Statement[] = [];
  while (tokens.current.kind !== "end") {
    const token = tokens.next();
    const { text, at } = token;
    if (token.kind === "text") {
      statements.push(token);
    } else if (text === "{{") {
      statements.push({ kind: "print", value: parseTuple(tokens), at });
      tokens.expect("}}");
    } else if (open && tokens.is(...open.closers)) {
      break;
    } else {
      statements.push(parseTag(tokens, open));
      tokens.expect("%}");
    }
  }
  return statements;
}

function stillOpen(tokens: Tokens, { tag, closers }: OpenBlock): string {
  return `The "${tag.text}" of line ${tokens.source.position(tag.at).line} still needs {% ${closers[0]} %}`;
}

function parseTag(tokens: Tokens, open?: OpenBlock): Statement {
  const tag = tokens.current;
  const { at } = tag;
  if (tag.kind !== "name") throw tokens.expected("the name of a tag");

  const parseBody: ParseBody = (...closers) => {
    tokens.skip(":");
    tokens.expect("%}");
    const body = tokens.nested(() => parseStatements(tokens, { tag, closers }));
    if (tokens.current.kind !== "end") return { body, closer: tokens.next().text };
    throw tokens.source.error(
      `The template ends too soon. ${stillOpen(tokens, { tag, closers })}`,
      tokens.current.at,
    );
  };

  if (tokens.skip("if")) return parseIf(tokens, parseBody, at);
  if (tokens.skip("set")) return parseSet(tokens, parseBody, at);
  if (tokens.skip("with"))
    return { kind: "with", bindings: parseBindings(tokens), body: parseBody("endwith").body, at };
  if (tokens.skip("filter")) {
    const value = parseMoreFilters(tokens, parseFilter(tokens, { kind: "body", at }));
    return { kind: "filter-block", value, body: parseBody("endfilter").body, at };
  }
  if (tokens.skip("autoescape")) {
    return { kind: "autoescape", value: parseExpression(tokens), body: parseBody("endautoescape").body, at };
  }
  const parseForbidden = FORBIDDEN_TAGS.get(tag.text);
  if (parseForbidden) {
    tokens.next();
    return {
      kind: "forbidden",
      tag: tag.text,
      values: [],
      body: [],
      ...parseForbidden(tokens, parseBody),
      at,
    };
  }
  const advice = open ? stillOpen(tokens, open) : `No block is open here, and the tags are ${ALLOWED_TAGS}`;
  throw tokens.source.error(`Unexpected tag "${tag.text}". ${advice}`, at);
}

function parseIf(tokens: Tokens, parseBody: ParseBody, at: number): Statement {
  const branches = [];
  for (;;) {
    const test = parseTuple(tokens, parseOr);
    const { body, closer } = parseBody("endif", "elif", "else");
    branches.push({ test, body });
    if (closer !== "elif")
      return { kind: "if", branches, otherwise: closer === "else" ? parseBody("endif").body : [], at };
  }
}

function parseSet(tokens: Tokens, parseBody: ParseBody, at: number): Statement {
  const target = parseTarget(tokens, true);
  if (tokens.skip("=")) return { kind: "set", target, value: parseTuple(tokens), at };
  const value = parseMoreFilters(tokens, { kind: "body", at });
  return { kind: "set-block", target, value, body: parseBody("endset").body, at };
}

function parseMoreFilters(tokens: Tokens, value: Expression): Expression {
  while (tokens.skip("|")) value = parseFilter(tokens, value);
  return value;
}

function parseBindings(tokens: Tokens): [Target, Expression][] {
  const bindings: [Target, Expression][] = [];
  while (!tokens.is("%}")) {
    if (bindings.length > 0) tokens.expect(",");
    const target = parseTarget(tokens);
    tokens.expect("=");
    bindings.push([target, parseExpression(tokens)]);
  }
  return bindings;
}
