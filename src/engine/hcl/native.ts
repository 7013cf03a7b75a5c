// Reads HCL's native syntax with tree-sitter's grammar.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Language, Parser, type Node } from "web-tree-sitter";
import { packageRoot } from "../plugin/identity";
import { withComma, type Expression, type Item } from "./syntax";

let parser: Parser;
let loading: Promise<void> | undefined;

/** Must be done before any file is read. */
export function loadGrammar(): Promise<void> {
  const wasm = (name: string): Buffer => readFileSync(join(packageRoot(), "dist", "cli", `${name}.wasm`));
  return (loading ??= Parser.init({ wasmBinary: wasm("web-tree-sitter") }).then(async () => {
    parser = new Parser().setLanguage(await Language.load(wasm("tree-sitter-hcl")));
  }));
}

/** The grammar misreads `$$${`, `1e3` and a key in parentheses below a name. Each gets a likeness of its own length. */
function forGrammar(source: string): string {
  return source
    .replace(/\$\$\$\{|%%%\{|(?<=\b\d{1,20})e[-+]?(?=\d)/gi, (text) => "0".repeat(text.length))
    .replace(/^([ \t]*)[ \t](?=\(.*\)[ \t]*=[^=>])/gm, "$1!");
}

/** The parser takes about 150 bytes for each character of a string. */
const LONGEST = 4_000_000;
/** In nodes of the grammar, which has up to three for each pair of brackets. */
const DEEPEST = 900;
const PUNCTUATION = /^(comment|strip_marker|ellipsis)$|_(start|end)$/;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

const partsOf = (node: Node): Node[] => node.namedChildren.filter(({ type }) => !PUNCTUATION.test(type));

function unquoted(text: string): string {
  return text
    .slice(1, -1)
    .replace(/\\(u.{4}|U.{8})|\\(.)|([$%])\3\{/g, (all, code?: string, letter?: string) =>
      code
        ? String.fromCodePoint(parseInt(code.slice(1), 16) % 0x110000)
        : (ESCAPES[letter!] ?? all.slice(1)),
    );
}

class Reader {
  private depth = 0;

  /** `place` gives the position in the file of one in `source`. */
  constructor(
    private readonly file: string,
    private readonly source: string,
    private readonly place: (index: number) => number,
  ) {}

  body(node: Node | undefined): Item[] {
    return (node ? partsOf(node) : []).map((item) => {
      const parts = partsOf(item);
      const range = { start: item.startIndex, end: item.endIndex };
      if (item.type === "block") {
        const body = parts.at(-1)!.type === "body" ? parts.pop() : undefined;
        return {
          ...range,
          words: parts.map((it) => this.text(it)),
          children: this.within(item, () => this.body(body)),
        };
      }
      const words = [this.text(parts[0]!)];
      const entries = words[0] === "providers" ? parts[1]!.firstChild!.firstChild : null;
      return {
        ...withComma(this.source, range.start, range.end),
        words,
        children: entries?.type === "object" ? this.body(entries) : [],
        value: () => this.expression(parts[1]!),
      };
    });
  }

  private text({ type, startIndex, endIndex }: Node): string {
    const text = this.source.slice(startIndex, endIndex);
    return type === "string_lit" ? unquoted(text.trim()) : text;
  }

  private made(node: Node, kind: Expression["kind"], operands: Expression[], text?: string): Expression {
    return { kind, operands, text, start: this.place(node.startIndex), end: this.place(node.endIndex) };
  }

  /** The grammar lists a term and its steps side by side. */
  private terms(nodes: Node[], terms: Expression[] = []): Expression[] {
    let opened = 0;
    for (const node of nodes) {
      if (/^(get_attr|index|splat)$/.test(node.type)) terms.push(this.step(terms.pop()!, node));
      else if (node.type === ")")
        terms.push({ ...this.made(node, "same", [terms.pop()!]), start: this.place(opened) });
      else if (node.type === "(") opened = node.startIndex;
      else if (node.isNamed && !PUNCTUATION.test(node.type)) terms.push(this.expression(node));
    }
    return terms;
  }

  private step(base: Expression, node: Node): Expression {
    const inner = partsOf(node)[0]!;
    const made = (kind: Expression["kind"], operand: Expression): Expression => ({
      ...this.made(node, kind, [base, operand], "*"),
      start: base.start,
    });
    if (node.type === "splat")
      return made(
        "for",
        this.terms(inner.children, [{ ...base, kind: "name", operands: [], text: "*" }])[0]!,
      );
    if (inner.type === "new_index") return made("get", this.expression(partsOf(inner)[0]!));
    return made("get", this.made(inner, "constant", [], this.text(inner).replace(".", "")));
  }

  private inTemplate(node: Node): Expression[] {
    if (node.type === "expression") return [this.expression(node)];
    return node.namedChildren.flatMap((it) => this.inTemplate(it));
  }

  private within<T>(node: Node, read: () => T): T {
    if (++this.depth > DEEPEST)
      throw new Error(
        `${this.file}:${node.startPosition.row + 1}: This nests more than ${DEEPEST / 3} deep.`,
      );
    const result = read();
    this.depth--;
    return result;
  }

  private expression(node: Node): Expression {
    return this.within(node, () => this.converted(node));
  }

  private converted(node: Node): Expression {
    const parts = node.type === "string_lit" ? [] : partsOf(node);
    const all = (nodes: Node[]): Expression[] => nodes.map((it) => this.expression(it));
    switch (node.type) {
      case "string_lit":
      case "numeric_lit":
        return this.made(node, "constant", [], this.text(node));
      case "variable_expr":
        return this.made(node, "name", [], this.text(node));
      case "function_call":
        return this.made(node, "call", all(parts[1] ? partsOf(parts[1]) : []), this.text(parts[0]!));
      case "tuple":
      case "conditional":
        return this.made(node, node.type, all(parts));
      case "object": {
        const isBareKey = (it: Expression, index: number): boolean => index % 2 === 0 && it.kind === "name";
        const operands = all(parts.flatMap(partsOf));
        const keyed = operands.map((it, index) => (isBareKey(it, index) ? { ...it, kind: "constant" } : it));
        return this.made(node, "object", keyed as Expression[]);
      }
      case "quoted_template":
      case "heredoc_template": {
        const pieces = parts.filter(({ type }) => type !== "heredoc_identifier");
        const isLone = pieces.length === 1 && pieces[0]!.type === "template_interpolation";
        return this.made(
          node,
          isLone ? "same" : "other",
          pieces.flatMap((it) => this.inTemplate(it)),
        );
      }
      case "for_tuple_expr":
      case "for_object_expr": {
        const intro = partsOf(parts.shift()!);
        const result = parts.splice(node.type === "for_object_expr" ? 1 : 0, 1);
        return this.made(node, "for", all([intro.pop()!, ...result, ...parts]), this.text(intro.pop()!));
      }
    }
    const operands = this.terms(node.children);
    if (operands.length === 1 && /^expression$|_(value|expr)$/.test(node.type)) return operands[0]!;
    return this.made(node, "other", operands);
  }
}

/** Null when the file is not well formed. */
export function readNative(
  source: string,
  file: string,
  place = (index: number): number => index,
): Item[] | null {
  if (source.length > LONGEST)
    throw new Error(`${file} has more than 4 million characters. Split it, or move its prompts to files.`);
  const { rootNode } = parser.parse(forGrammar(source))!;
  const [body] = partsOf(rootNode);
  return rootNode.hasError || body?.type === "object" ? null : new Reader(file, source, place).body(body);
}

/** `places` holds where each of its characters, and its end, lies in the file. */
export function readEmbedded(text: string, isTemplate: boolean, places: number[]): Expression | undefined {
  const [head, tail] = isTemplate ? ["x=<<_evalform_\n", "\n_evalform_\n"] : ["x=", "\n"];
  return readNative(
    head + text + tail,
    "A string in JSON",
    (index) => places[index - head.length]!,
  )?.[0]?.value?.();
}
