// The left side of an assignment, which Jinja2 reads as an expression and judges afterwards.
import { parsePrimary, parseTuple } from "./expressions";
import type { Tokens } from "./tokens";
import type { Expression, Target } from "./tree";

/** `withNamespace` allows `ns.attribute`, though not inside parentheses. */
export function parseTarget(tokens: Tokens, withNamespace = false): Target {
  const attributes = new Map<Expression, string>();
  const written = parseTuple(tokens, () => {
    const isName = tokens.current.kind === "name";
    const item = parsePrimary(tokens);
    if (withNamespace && isName && item.kind === "name" && tokens.skip("."))
      attributes.set(item, tokens.name().text);
    return item;
  });

  function toTarget(node: Expression): Target {
    const { at } = node;
    if (node.kind === "tuple") return { kind: "unpack", targets: node.items.map(toTarget), at };
    if (node.kind !== "name") throw tokens.source.error("Only a name can be assigned to", written.at);
    const { name } = node;
    const attribute = attributes.get(node);
    return attribute ? { kind: "store-attribute", name, attribute, at } : { kind: "store", name, at };
  }
  return toTarget(written);
}
