// Bundles everything into dist/. Name targets to build only those: `npm run build -- cli`.
import { build, type BuildOptions } from "esbuild";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";

const targets: Record<string, BuildOptions> = {
  provider: {
    entryPoints: ["provider/main.ts"],
    outfile: "dist/provider/main.js",
    minify: true,
    banner: { js: "#!/usr/bin/env node" },
  },
  // ES modules, because only they can be split: a command loads no code but its own.
  cli: {
    entryPoints: ["src/cli/main.ts"],
    outdir: "dist/cli",
    outExtension: { ".js": ".mjs" },
    format: "esm",
    splitting: true,
    minify: true,
    define: { __dirname: "import.meta.dirname" },
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  },
};

async function buildTarget(name: string): Promise<void> {
  const options = targets[name];
  if (!options) throw new Error(`No target "${name}". There are: ${Object.keys(targets).join(", ")}.`);
  const { outputFiles } = await build({
    bundle: true,
    platform: "node",
    target: "node20",
    ...options,
    write: false,
  });
  for (const file of outputFiles) {
    mkdirSync(dirname(file.path), { recursive: true });
    // Atomic, so that a command which is running never loads half a file.
    await writeFileAtomic(file.path, file.text, { mode: file.text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

const named = process.argv.slice(2);
void Promise.all((named.length > 0 ? named : Object.keys(targets)).map(buildTarget));
