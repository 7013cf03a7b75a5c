// One spelling for filters that mean the same under every reading. So `NOT a = 1` stays apart from
// `a != 1` (they may differ on a missing attribute), `1` from `1.0`, and a bare word from a string.
import type { Argument, Comparison, FilterNode, Key, Literal } from "./tree";

/** Any text as a string of the filter language. */
export function quote(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}

export function keyText({ name, member }: Key): string {
  return member === null ? name : `${name}[${quote(member)}]`;
}

const spellings = (values: Literal[]): string[] => values.map(({ spelling }) => spelling);

function comparisonText({ key, operator, negated, values }: Comparison): string {
  const operation = !negated ? operator : operator === "=" ? "!=" : `NOT ${operator}`;
  const operands =
    operator === "IN" ? `(${spellings(values).sort().join(", ")})` : spellings(values).join(" AND ");
  return `${keyText(key)} ${operation} ${operands}`.trimEnd();
}

function argumentText(argument: Argument): string {
  if (argument.type === "list") return `[${spellings(argument.values).join(", ")}]`;
  return argument.type === "key" ? keyText(argument.key) : argument.spelling;
}

function operandText(node: FilterNode): string {
  return node.kind === "or" ? `(${canonicalText(node)})` : canonicalText(node);
}

export function conjunctsOf(node: FilterNode): string[] {
  return node.kind === "and" ? node.operands.map(operandText).sort() : [operandText(node)];
}

export function canonicalText(node: FilterNode): string {
  switch (node.kind) {
    case "comparison":
      return comparisonText(node);
    case "call":
      return `${node.name.replace(/[A-Z]/g, (letter) => letter.toLowerCase())}(${node.args.map(argumentText).join(", ")})`;
    case "text":
      return quote(node.text);
    case "not":
      return "offset" in node.operand
        ? `NOT ${canonicalText(node.operand)}`
        : `NOT (${canonicalText(node.operand)})`;
    case "and":
      return conjunctsOf(node).join(" AND ");
    case "or":
      return node.operands.map(canonicalText).sort().join(" OR ");
  }
}
