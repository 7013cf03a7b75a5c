// Bundles everything into dist/. Name targets to build only those: `npm run build -- cli`.
import { build, type BuildOptions } from "esbuild";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { bomFor } from "./build/bom";
import { bundledIn } from "./build/bundled";
import { noticesFor } from "./build/notices";
import { removeStale, writeOutputs, type Outputs } from "./build/outputs";
import { provider } from "./build/provider";

// CommonJS, like cdktf. Node lets `import` load it too, so an app never holds two copies.
const library: BuildOptions = {
  outdir: "dist/lib",
  external: ["cdktf", "cdktn", "constructs"],
  minifySyntax: true,
  minifyWhitespace: true,
  // Node prints the line that throws.
  lineLimit: 120,
};

const bundles: Record<string, BuildOptions | BuildOptions[]> = {
  provider,
  // ES modules, because only they can be split: a command loads no code but its own.
  cli: [
    {
      entryPoints: ["src/cli/main.ts"],
      outdir: "dist/cli",
      outExtension: { ".js": ".mjs" },
      format: "esm",
      splitting: true,
      minify: true,
      define: { __dirname: "import.meta.dirname", __filename: "import.meta.filename" },
      banner: {
        js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
      },
    },
    {
      entryPoints: ["src/features/status/page/browser.ts"],
      outfile: "dist/cli/status-page.js",
      platform: "browser",
      target: "es2022",
      minify: true,
    },
  ],
  lib: [
    { ...library, entryPoints: ["src/index.ts", "src/core.ts", "src/testing.ts"] },
    { ...library, entryPoints: { cdktn: "src/index.ts" }, alias: { cdktf: "cdktn" } },
  ],
};
/** The HCL parser, which the CLI loads from beside its bundle. */
const WASM = [
  "node_modules/web-tree-sitter/web-tree-sitter.wasm",
  "node_modules/@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm",
];
const targets = [...Object.keys(bundles), "types"];

const outputs: Outputs = new Map();
const inputs: string[] = [];

async function bundle(options: BuildOptions): Promise<void> {
  const { outputFiles, metafile } = await build({
    bundle: true,
    platform: "node",
    target: "node20",
    ...options,
    write: false,
    metafile: true,
  });
  for (const { path, text } of outputFiles) outputs.set(path, text);
  inputs.push(...Object.keys(metafile.inputs));
}

async function buildTarget(name: string): Promise<void> {
  const options = bundles[name];
  if (options) {
    await Promise.all([options].flat().map(bundle));
  } else if (name === "types") {
    for (const [path, text] of (await import("./build/types")).buildTypes()) outputs.set(path, text);
  } else {
    throw new Error(`No target "${name}". There are: ${targets.join(", ")}.`);
  }
}

async function main(named: string[]): Promise<void> {
  const everything = named.length === 0;
  await Promise.all((everything ? targets : named).map(buildTarget));
  if (everything) {
    const packages = bundledIn([...inputs, ...WASM]);
    outputs.set(resolve("dist/THIRD-PARTY-NOTICES.txt"), noticesFor(packages));
    outputs.set(resolve("dist/bom.cdx.json"), bomFor(packages));
  }
  writeOutputs(outputs);
  // What a release wrote there names the script that it holds for, so it cannot go stale unnoticed.
  if (everything) removeStale("dist", outputs, ["dist/provider/release.json"]);
  for (const path of everything || named.includes("cli") ? WASM : [])
    writeFileAtomic.sync(resolve("dist/cli", basename(path)), readFileSync(path), { fsync: false });
}

void main(process.argv.slice(2));
