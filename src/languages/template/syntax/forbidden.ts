// The tags that Jinja2 has and scorers lack. They are parsed only to tell "forbidden" from "malformed".
import { parseExpression, parseOr, parseTuple } from "./expressions";
import { parseTarget } from "./targets";
import type { Tokens } from "./tokens";
import type { Expression, Statement } from "./tree";

/** Parses from the end of an opening tag up to one of the closing names, which it takes. */
export type ParseBody = (...closers: string[]) => { body: Statement[]; closer: string };

type ParseTag = (tokens: Tokens, parseBody: ParseBody) => { values?: Expression[]; body?: Statement[] };

const parseFor: ParseTag = (tokens, parseBody) => {
  parseTarget(tokens);
  tokens.expect("in");
  const values = [parseTuple(tokens, parseOr)];
  if (tokens.skip("if")) values.push(parseExpression(tokens));
  tokens.skip("recursive");
  const { body, closer } = parseBody("endfor", "else");
  return { values, body: closer === "else" ? body.concat(parseBody("endfor").body) : body };
};

const parseBlock: ParseTag = (tokens, parseBody) => {
  const name = tokens.name().text;
  tokens.skip("scoped");
  const required = tokens.skip("required");
  const { body } = parseBody("endblock");
  if (required && body.some((node) => node.kind !== "text" || node.text.trim())) {
    throw tokens.source.error("A required block must be empty", tokens.current.at);
  }
  tokens.skip(name);
  return { body };
};

const parseMacro: ParseTag = (tokens, parseBody) => {
  parseNewName(tokens);
  return { values: parseSignature(tokens), body: parseBody("endmacro").body };
};

const parseCallBlock: ParseTag = (tokens, parseBody) => {
  const start = tokens.current;
  const defaults = tokens.is("(") ? parseSignature(tokens) : [];
  const call = parseExpression(tokens);
  if (call.kind !== "call") throw tokens.expected("a call", start);
  return { values: [...defaults, call], body: parseBody("endcall").body };
};

const parsePrint: ParseTag = (tokens) => {
  const values: Expression[] = [];
  while (!tokens.is("%}")) {
    if (values.length > 0) tokens.expect(",");
    values.push(parseExpression(tokens));
  }
  return { values };
};

const parseInclude: ParseTag = (tokens) => {
  const values = [parseExpression(tokens)];
  skipPhrase(tokens, ["ignore"], "missing");
  skipContext(tokens);
  return { values };
};

const parseImport: ParseTag = (tokens) => {
  const values = [parseExpression(tokens)];
  tokens.expect("as");
  parseNewName(tokens);
  skipContext(tokens);
  return { values };
};

const parseFrom: ParseTag = (tokens) => {
  const values = [parseExpression(tokens)];
  tokens.expect("import");
  while (!skipContext(tokens)) {
    const name = tokens.current;
    parseNewName(tokens);
    if (name.text.startsWith("_")) throw tokens.expected("a public name", name);
    if (tokens.skip("as")) parseNewName(tokens);
    if (skipContext(tokens) || !tokens.skip(",")) break;
  }
  return { values };
};

/** Returns the default values. */
function parseSignature(tokens: Tokens): Expression[] {
  const defaults: Expression[] = [];
  tokens.expect("(");
  for (let first = true; !tokens.skip(")"); first = false) {
    if (!first) tokens.expect(",");
    parseNewName(tokens);
    if (tokens.skip("=")) defaults.push(parseExpression(tokens));
    else if (defaults.length > 0) throw tokens.expected("a default value");
  }
  return defaults;
}

function parseNewName(tokens: Tokens): void {
  const name = tokens.name();
  if (/^([Tt]rue|[Ff]alse|[Nn]one)$/.test(name.text)) throw tokens.expected("a name", name);
}

function skipPhrase(tokens: Tokens, first: string[], second: string): boolean {
  return tokens.is(...first) && tokens.peek().text === second && !!tokens.next() && tokens.skip(second);
}

function skipContext(tokens: Tokens): boolean {
  return skipPhrase(tokens, ["with", "without"], "context");
}

export const FORBIDDEN_TAGS: ReadonlyMap<string, ParseTag> = new Map<string, ParseTag>([
  ["for", parseFor],
  ["block", parseBlock],
  ["macro", parseMacro],
  ["call", parseCallBlock],
  ["print", parsePrint],
  ["extends", (tokens) => ({ values: [parseExpression(tokens)] })],
  ["include", parseInclude],
  ["import", parseImport],
  ["from", parseFrom],
]);
