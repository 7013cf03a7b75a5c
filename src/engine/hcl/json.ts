// Reads HCL's JSON syntax.
import { parseTree, type Node, type ParseError } from "jsonc-parser/lib/esm/main.js";
import { readEmbedded } from "./native";
import { withComma, type Expression, type Item } from "./syntax";

/** How many levels of keys are labels, for the top-level blocks that have any. */
const LABELS: Record<string, number> = {
  ...{ resource: 2, data: 2, ephemeral: 2, action: 2 },
  ...{ provider: 1, module: 1, variable: 1, output: 1, check: 1 },
};
/** The nested blocks that we look into. */
const NESTED = ["required_providers", "providers", "lifecycle"];
/** Their strings are expressions, where all others are templates. */
const BARE_EXPRESSIONS = ["depends_on", "replace_triggered_by", "from", "to"];

const STRING_OR_LAST_COMMA = /("[^"\\]*(?:\\.[^"\\]*)*")|,(?=\s*[\]}])/g;

/** Wherever an object may stand, so may an array of them. */
function objectsOf(node: Node): Node[] {
  return (node.type === "array" ? node.children! : [node]).filter(({ type }) => type === "object");
}

function propertiesOf(node: Node): { key: string; value: Node; property: Node }[] {
  return objectsOf(node)
    .flatMap(({ children }) => children!)
    .map((property) => ({
      key: property.children![0]!.value as string,
      value: property.children![1]!,
      property,
    }))
    .filter(({ key }) => key !== "//");
}

function expressionOf(source: string, node: Node, isTemplate: boolean): Expression {
  const range = { start: node.offset, end: node.offset + node.length, isJson: true };
  if (node.children) {
    const members = propertiesOf(node).flatMap(({ property }) => property.children!);
    const [kind, parts] =
      node.type === "array" ? (["tuple", node.children] as const) : (["object", members] as const);
    return { ...range, kind, operands: parts.map((part) => expressionOf(source, part, isTemplate)) };
  }
  const text = String(node.value);
  if (isTemplate && !/[$%]\{/.test(text)) return { ...range, kind: "constant", operands: [], text };
  const characters = source.slice(range.start + 1, range.end).matchAll(/\\u.{4}|\\?[^]/g);
  const code = readEmbedded(
    text,
    isTemplate,
    [...characters].map(({ index }) => range.start + 1 + index),
  );
  return code && !isTemplate ? code : { kind: "other", operands: [], ...code, ...range };
}

function bodyOf(source: string, node: Node, type?: string): Item[] {
  return propertiesOf(node).flatMap(({ key, value, property }) =>
    key === "provisioner" && (type === "resource" || type === "removed")
      ? blocksOf(source, [key], value, 1)
      : {
          words: [key],
          children: NESTED.includes(key) ? bodyOf(source, value) : [],
          value: () => expressionOf(source, value, !BARE_EXPRESSIONS.includes(key)),
          ...withComma(source, property.offset, property.offset + property.length),
        },
  );
}

function blocksOf(source: string, words: string[], node: Node, labels: number): Item[] {
  if (labels > 0) {
    return propertiesOf(node).flatMap(({ key, value }) =>
      blocksOf(source, [...words, key], value, labels - 1),
    );
  }
  return objectsOf(node).map((body) => ({
    words,
    children: bodyOf(source, body, words[0]),
    // An empty array is no block, and leaves the keys above it valid.
    ...(body === node
      ? { start: body.offset, end: body.offset + body.length, filler: "[]" }
      : withComma(source, body.offset, body.offset + body.length)),
  }));
}

/** Null when the file is not well formed. */
export function readJson(source: string): Item[] | null {
  const errors: ParseError[] = [];
  const root = parseTree(source, errors, { disallowComments: true });
  if (!root || errors.length > 0) return null;
  return propertiesOf(root).flatMap(({ key, value }) =>
    blocksOf(source, [key], value, Object.hasOwn(LABELS, key) ? LABELS[key]! : 0),
  );
}

/** Mends the syntax after items were taken out. */
export function withoutLastCommas(text: string): string {
  return text.replace(STRING_OR_LAST_COMMA, (_, string?: string) => string ?? " ");
}
