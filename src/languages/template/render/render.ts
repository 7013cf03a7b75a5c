// Statements to text.
import type { Scopes } from "../analysis/scopes";
import { reserveText, withBudget } from "../python/budget";
import { escapeHtml, str } from "../python/print";
import { unpack } from "../python/sequences";
import { cannot, isTrue, Markup, Namespace, requireText, type Value } from "../python/values";
import { MAX_TEXT_LENGTH } from "../limits";
import type { Source } from "../syntax/source";
import type { Expression, NodeOf, Statement, Target } from "../syntax/tree";
import { constantValue, evaluate, locate, type Context } from "./evaluate";
import { readOutside, unset, type RenderInput } from "./outside";

export interface Program {
  source: Source;
  statements: Statement[];
  locals: Scopes["locals"];
}

class Scope implements Context {
  readonly source: Source;
  autoescape: boolean;
  volatile: boolean;
  /** The last setting that no variable decided. Constants are escaped by it, while compiling. */
  escapesConstants: boolean;
  body?: Value;
  private readonly values = new Map<string, Value>();

  /** With no parent, this is the outermost scope, which holds what has been read from outside. */
  constructor(
    private readonly program: Program,
    readonly input: RenderInput,
    private readonly parent?: Scope,
  ) {
    this.source = program.source;
    this.autoescape = parent?.autoescape ?? false;
    this.volatile = parent?.volatile ?? false;
    this.escapesConstants = parent?.escapesConstants ?? false;
  }

  /** The scope of a body. */
  open(statements: Statement[]): Scope {
    const scope = new Scope(this.program, this.input, this);
    for (const name of this.program.locals.get(statements) ?? []) scope.values.set(name, unset(name));
    return scope;
  }

  read(name: string): Value {
    if (!this.parent) this.input.observer?.variable(name);
    let value = this.values.get(name);
    if (value !== undefined) return value;
    if (this.parent) return this.parent.read(name);
    this.values.set(name, (value = readOutside(name, this.input)));
    return value;
  }

  assign(target: Target, value: Value): void {
    if (target.kind === "store") {
      this.values.set(target.name, value);
    } else if (target.kind === "unpack") {
      const items = unpack(value, target.targets.length);
      target.targets.forEach((part, index) => this.assign(part, items[index] ?? null));
    } else {
      const owner = this.read(target.name);
      if (!(owner instanceof Namespace)) throw cannot("set an attribute of", owner);
      owner.attributes.set(target.attribute, value);
    }
  }
}

export function render(program: Program, input: RenderInput): string {
  const { statements } = program;
  return withBudget(() => run(statements, new Scope(program, input).open(statements)));
}

function run(statements: Statement[], scope: Scope): string {
  let output = "";
  for (const statement of statements) {
    try {
      output += execute(statement, scope);
      if (output.length > MAX_TEXT_LENGTH) reserveText(output.length);
    } catch (error) {
      throw locate(error, scope.source, statement.at);
    }
  }
  return output;
}

function execute(node: Statement, scope: Scope): string {
  switch (node.kind) {
    case "text":
      return node.text;
    case "print":
      return print(node, scope);
    case "if":
      return run(
        node.branches.find(({ test }) => isTrue(evaluate(test, scope)))?.body ?? node.otherwise,
        scope,
      );
    case "set":
      scope.assign(node.target, evaluate(node.value, scope));
      return "";
    case "set-block": {
      const value = filterBody(node, scope);
      scope.assign(node.target, scope.autoescape ? new Markup(str(value)) : value);
      return "";
    }
    case "filter-block":
      return requireText(filterBody(node, scope));
    case "with": {
      const inner = scope.open(node.body);
      for (const [target, value] of node.bindings) inner.assign(target, evaluate(value, scope));
      return run(node.body, inner);
    }
    case "autoescape": {
      const inner = scope.open(node.body);
      inner.autoescape = isTrue(evaluate(node.value, inner));
      if (constantValue(node.value, scope) === undefined) inner.volatile = true;
      else inner.escapesConstants = inner.autoescape;
      return run(node.body, inner);
    }
    case "forbidden":
      throw new Error("A template with a forbidden tag is never rendered");
  }
}

function print(node: NodeOf<"print">, scope: Scope): string {
  const isConstant = scope.volatile && constantValue(node.value, scope) !== undefined;
  const value = evaluate(node.value, scope);
  const text = ((isConstant ? scope.escapesConstants : scope.autoescape) ? escapeHtml : str)(value);
  scope.input.observer?.printed(
    (value === null || !/\S/.test(text)) && !mayBeBlank(node.value, scope)
      ? scope.source.position(node.at)
      : undefined,
  );
  return text;
}

/** Whether its author chose what it gives without a value. */
function mayBeBlank(node: Expression, scope: Scope): boolean {
  if (node.kind === "filter")
    return node.name === "default" || node.name === "d" || mayBeBlank(node.of, scope);
  if (node.kind === "or") return node.right.kind === "literal";
  return node.kind === "conditional" || node.kind === "and" || constantValue(node, scope) !== undefined;
}

function filterBody(node: NodeOf<"set-block" | "filter-block">, scope: Scope): Value {
  const inner = scope.open(node.body);
  const text = run(node.body, inner);
  inner.body = scope.autoescape ? new Markup(text) : text;
  return evaluate(node.value, inner);
}
