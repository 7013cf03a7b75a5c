// Tree to closures.
import type { Call, Comparison, FilterNode, Key, Leaf } from "./tree";
import { textOf, valueTest } from "./values";

export type FilterInput = Readonly<Record<string, unknown>>;
export type Predicate<Input = FilterInput> = (input: Input) => boolean;

export function compile<Input>(
  node: FilterNode,
  compileLeaf: (leaf: Leaf) => Predicate<Input>,
): Predicate<Input> {
  if (node.kind === "not") {
    const operand = compile(node.operand, compileLeaf);
    return (input) => !operand(input);
  }
  if (!("operands" in node)) return compileLeaf(node);
  const operands = node.operands.map((operand) => compile(operand, compileLeaf));
  const decisive = node.kind === "or";
  return (input) => {
    for (const operand of operands) if (operand(input) === decisive) return decisive;
    return !decisive;
  };
}

export function own(map: unknown, name: string): unknown {
  return typeof map === "object" && map !== null && Object.hasOwn(map, name)
    ? (map as FilterInput)[name]
    : undefined;
}

function read(attributes: FilterInput, { name, member }: Key): unknown {
  return member === null ? own(attributes, name) : own(own(attributes, name), member);
}

function comparison({ key, operator, negated, values }: Comparison): Predicate {
  const test = valueTest(operator, values);
  return (attributes) => test(read(attributes, key)) !== negated;
}

/** In a selector, calls and free text never match. */
export function selectorLeaf(leaf: Leaf): Predicate {
  return leaf.kind === "comparison" ? comparison(leaf) : () => false;
}

/** In a search, `has`, `hasAny`, `hasAll` and `hasToken` work. */
export function searchLeaf(leaf: Leaf): Predicate {
  return leaf.kind === "call" ? call(leaf) : selectorLeaf(leaf);
}

function call({ name, args: [subject, ...rest] }: Call): Predicate {
  if (subject === undefined || subject.type === "list") return () => false;
  const key = subject.type === "key" ? subject.key : { name: subject.text, member: null };
  const literals = rest.flatMap((arg) => (arg.type === "list" ? arg.values : arg.type === "key" ? [] : arg));
  const tests = literals.map((literal) => valueTest("=", [literal]));
  const holdsAny = (value: unknown): boolean => tests.some((test) => test(value));
  switch (name.toLowerCase()) {
    case "has":
    case "hasany":
      return (attributes) => holdsAny(read(attributes, key));
    case "hasall":
      return (attributes) => tests.every((test) => test(read(attributes, key)));
    case "hastoken":
      return (attributes) => holdsAny(textOf(read(attributes, key))?.split(/[^\p{L}\d]+/u));
    default:
      return () => false;
  }
}
