// Writes the reference pages of the provider's schema to docs/, or to the folder named, as registries lay them out.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { PROVIDER_NAME } from "../../src/engine/plugin/identity";
import { removeStale, writeOutputs, type Outputs } from "../build/outputs";
import { readSchema, type Attribute, type AttributeType, type Schema } from "./schema";

function typeText(type: AttributeType): string {
  if (typeof type === "string") return type;
  return type[0] === "object" ? "object" : `${type[0]} of ${typeText(type[1])}s`;
}

/** Nested attributes follow their parent, under a dotted name. */
function rows(attributes: Record<string, Attribute>, prefix = ""): string[] {
  const rank = ([, { required, optional }]: [string, Attribute]): number => (required ? 0 : optional ? 1 : 2);
  return Object.entries(attributes)
    .sort((a, b) => rank(a) - rank(b))
    .flatMap(([name, attribute]) => {
      const { type, nested_type: nested, description = "", sensitive } = attribute;
      const isList = nested?.nesting_mode === "list";
      const kind = type ? typeText(type) : isList ? "list of objects" : "object";
      const use =
        ["required", "optional", "read-only"][rank([name, attribute])] + (sensitive ? ", sensitive" : "");
      const row = `| \`${prefix}${name}\` | ${kind} | ${use} | ${description} |`;
      return [row, ...rows(nested?.attributes ?? {}, `${prefix}${name}${isList ? "[]" : ""}.`)];
    });
}

/** A data source names the attributes that it shares with its resource, whose page describes them. */
function withoutShared({ block }: Schema, resource: Schema | undefined, link: string): [Schema, string] {
  const entries = Object.entries(block.attributes);
  const shared = entries.filter(
    ([name, { optional, description }]) =>
      !optional && description === resource?.block.attributes[name]?.description,
  );
  const attributes = Object.fromEntries(entries.filter((it) => !shared.includes(it)));
  const names = shared.map(([name]) => `\`${name}\``).join(", ");
  return [
    { block: { ...block, attributes } },
    names && `\nIt also gives ${names}, as [the resource](${link}) does.\n`,
  ];
}

function page(title: string, { block }: Schema, example: string): string {
  return `---
page_title: ${JSON.stringify(title.replaceAll("`", ""))}
---

<!-- Made by \`npm run generate:docs\` from the provider's schema. Do not edit. -->

# ${title}

${block.description}

\`\`\`hcl
${example}\`\`\`

| Attribute | Type | Use | Description |
|---|---|---|---|
${rows(block.attributes).join("\n")}
`;
}

const target = process.argv[2] ?? "docs";
const outputs: Outputs = new Map();

function addPage(path: string, title: string, schema: Schema, exampleName: string, foot = ""): void {
  const example = readFileSync(`examples/resources/${exampleName}.tf`, "utf8");
  outputs.set(resolve(target, `${path}.md`), page(title, schema, example) + foot);
}

const short = (type: string): string => type.replace(`${PROVIDER_NAME}_`, "");
const { provider, resource_schemas, data_source_schemas } = readSchema();
addPage("index", "The evalform provider", provider, "provider");
for (const [type, schema] of Object.entries(resource_schemas))
  addPage(`resources/${short(type)}`, `Resource \`${type}\``, schema, type);
for (const [type, schema] of Object.entries(data_source_schemas)) {
  const [own, foot] = withoutShared(schema, resource_schemas[type], `../resources/${short(type)}.md`);
  addPage(`data-sources/${short(type)}`, `Data source \`${type}\``, own, `data_${type}`, foot);
}
writeOutputs(outputs);
for (const folder of ["resources", "data-sources"]) removeStale(resolve(target, folder), outputs);
