// Outlines a file in JSON syntax.
import { parseTree, type Node, type ParseError } from "jsonc-parser/lib/esm/main.js";
import type { Item, Outline } from "./item";
import { maskText } from "./mask";

/** How many levels of keys are labels, for the top-level blocks that have any. */
const LABELS: Record<string, number> = {
  ...{ resource: 2, data: 2, ephemeral: 2, action: 2 },
  ...{ provider: 1, module: 1, variable: 1, output: 1, check: 1 },
};
/** The nested blocks that we look into. */
const NESTED = ["required_providers", "providers", "lifecycle"];
/** Their strings are expressions, where all others are templates. */
const BARE_EXPRESSIONS = ["depends_on", "replace_triggered_by", "to"];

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

function withComma(source: string, { offset, length }: Node): { start: number; end: number } {
  const comma = /\s*,/y;
  comma.lastIndex = offset + length;
  return { start: offset, end: comma.test(source) ? comma.lastIndex : offset + length };
}

function bodyOf(source: string, node: Node): Item[] {
  return propertiesOf(node).map(({ key, value, property }) => ({
    words: [key],
    children: NESTED.includes(key) ? bodyOf(source, value) : [],
    literal: value.type === "string" ? (value.value as string) : undefined,
    ...withComma(source, property),
  }));
}

function blocksOf(source: string, words: string[], node: Node, labels: number): Item[] {
  if (labels > 0) {
    return propertiesOf(node).flatMap(({ key, value }) =>
      blocksOf(source, [...words, key], value, labels - 1),
    );
  }
  return objectsOf(node).map((body) => ({
    words,
    children: bodyOf(source, body),
    // An empty array is no block, and leaves the keys above it valid.
    ...(body === node
      ? { start: body.offset, end: body.offset + body.length, filler: "[]" }
      : withComma(source, body)),
  }));
}

function maskOf(source: string, root: Node): string {
  let mask = "";
  const visit = (node: Node, bare: boolean): void => {
    const key = node.type === "property" ? (node.children![0]!.value as string) : "";
    if (key === "//") return;
    node.children?.forEach((child) => visit(child, bare || BARE_EXPRESSIONS.includes(key)));
    if (node.type !== "string") return;
    // Undoes JSON's escapes without moving anything. Only a quote that HCL has not escaped matters.
    const text = source
      .slice(node.offset + 1, node.offset + node.length - 1)
      .replace(/\\\\\\["\\]|\\./g, (escape) => (escape === '\\"' ? ' "' : " ".repeat(escape.length)));
    mask += " ".repeat(node.offset + 1 - mask.length) + maskText(text, bare ? "code" : "template");
  };
  visit(root, false);
  return mask.padEnd(source.length);
}

/** Null when the file is not well formed. */
export function outlineJson(source: string): Outline | null {
  const errors: ParseError[] = [];
  const root = parseTree(source, errors, { disallowComments: true });
  if (!root || errors.length > 0) return null;
  return {
    items: propertiesOf(root).flatMap(({ key, value }) =>
      blocksOf(source, [key], value, Object.hasOwn(LABELS, key) ? LABELS[key]! : 0),
    ),
    mask: maskOf(source, root),
    tidy: (text) => text.replace(STRING_OR_LAST_COMMA, (_, string?: string) => string ?? " "),
  };
}
