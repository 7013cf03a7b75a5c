// Declared attributes in their form on the wire.
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Attributes, Schema, ValueType } from "../../src/model/schema";
import type { AttributeSchema, SchemaSchema } from "./generated/plugin_pb";

export function typeOf(attributes: Attributes): ValueType {
  const types = Object.entries(attributes).map(([name, attribute]): [string, ValueType] => {
    if ("type" in attribute) return [name, attribute.type];
    const object = typeOf(attribute.attributes);
    return [name, attribute.nesting === "list" ? ["list", object] : object];
  });
  return ["object", Object.fromEntries(types)];
}

function wireAttributes(attributes: Attributes): MessageInitShape<typeof AttributeSchema>[] {
  return Object.entries(attributes).map(([name, { description, mode, sensitive, ...shape }]) => ({
    name,
    description,
    sensitive,
    required: mode === "required",
    optional: mode === "optional" || mode === "defaulted",
    computed: mode === "computed" || mode === "defaulted",
    ...("type" in shape
      ? { type: Buffer.from(JSON.stringify(shape.type)) }
      : {
          nested: {
            nesting: shape.nesting === "single" ? 1 : 2,
            attributes: wireAttributes(shape.attributes),
          },
        }),
  }));
}

export function wireSchema(
  { description, attributes }: Schema,
  version = 0,
): MessageInitShape<typeof SchemaSchema> {
  return { version: BigInt(version), block: { description, attributes: wireAttributes(attributes) } };
}
