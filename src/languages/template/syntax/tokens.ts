import type { TemplateError } from "../errors";
import { MAX_NESTING } from "../limits";
import { tokenize, type Token } from "./lexer";
import type { Source } from "./source";

/** The parser's view of the tokens. It reads no further ahead than Jinja2 does, so the same error comes first. */
export class Tokens {
  readonly source: Source;
  current: Token = { kind: "end", text: "", at: 0 };
  private readonly rest: Iterator<Token, void>;
  private ahead?: Token;
  private nesting = 0;

  constructor(source: Source) {
    this.source = source;
    this.rest = tokenize(source);
    this.next();
  }

  peek(): Token {
    // The end stands where the last token starts.
    return (this.ahead ??= this.rest.next().value ?? { kind: "end", text: "", at: this.current.at });
  }

  next(): Token {
    const token = this.current;
    this.current = this.peek();
    this.ahead = undefined;
    return token;
  }

  /** Whether the current token is one of these symbols or words. */
  is(...texts: string[]): boolean {
    return this.current.kind !== "text" && texts.includes(this.current.text);
  }

  skip(text: string): boolean {
    return this.is(text) && !!this.next();
  }

  expect(text: string): Token {
    if (!this.is(text)) throw this.expected(`"${text}"`);
    return this.next();
  }

  name(): Token {
    if (this.current.kind !== "name") throw this.expected("a name");
    return this.next();
  }

  expected(what: string, token = this.current): TemplateError {
    const found =
      token.kind === "end"
        ? "the end of the template"
        : token.kind === "string"
          ? "a string"
          : `"${token.text}"`;
    return this.source.error(`Expected ${what} but found ${found}`, token.at);
  }

  /** Wraps every recursion of the parser. */
  nested<T>(parse: () => T): T {
    if (++this.nesting > MAX_NESTING) {
      throw this.source.error(`The template is nested more than ${MAX_NESTING} levels deep`, this.current.at);
    }
    const result = parse();
    this.nesting--;
    return result;
  }
}
