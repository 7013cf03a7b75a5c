// Writes the CDKTF bindings to src/constructs/generated, or to the folder named. Needs `npm ci --prefix tools`.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { PROVIDER_NAME, PROVIDER_SOURCE, VERSION } from "../../src/engine/plugin/identity";
import { removeStale, writeOutputs, type Outputs } from "../build/outputs";
import { readSchema } from "./schema";

const HEADER = "// Made by `npm run generate:bindings`. Do not edit.\n";

async function generateInto(folder: string): Promise<void> {
  if (!existsSync("tools/node_modules"))
    throw new Error('The generator is missing. Run "npm ci --prefix tools".');
  const fromTools = createRequire(resolve("tools/package.json"));
  const { CodeMaker, TerraformProviderGenerator } = fromTools("@cdktf/provider-generator");
  const generator = new TerraformProviderGenerator(new CodeMaker(), {
    provider_schemas: { [PROVIDER_SOURCE]: readSchema() },
    provider_versions: { [PROVIDER_SOURCE]: VERSION },
  });
  generator.generate({ name: PROVIDER_NAME, source: PROVIDER_SOURCE, version: VERSION });
  await generator.save(folder);
}

/** The generator links every attribute to a registry at our source's host, and there is none. */
function withoutRegistryLinks(code: string): string {
  return code.replace(/(^ *\*\n)?^.*https:\/\/terraform\.local\/.*\n/gm, "");
}

async function main(target = "src/constructs/generated"): Promise<void> {
  // The generator runs `terraform version` as it loads, which would ask HashiCorp for news.
  process.env.CHECKPOINT_DISABLE = "1";
  const scratch = mkdtempSync(join(tmpdir(), "evalform-bindings-"));
  try {
    await generateInto(scratch);
    const root = join(scratch, "providers", PROVIDER_NAME);
    const outputs: Outputs = new Map();
    for (const name of readdirSync(root).filter((entry) => !entry.endsWith(".ts"))) {
      const code = readFileSync(join(root, name, "index.ts"), "utf8");
      outputs.set(resolve(target, `${name}.ts`), HEADER + withoutRegistryLinks(code));
    }
    writeOutputs(outputs);
    removeStale(target, outputs);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

void main(process.argv[2]);
