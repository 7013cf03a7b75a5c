// Type declarations for the package's entry points, and for no file that they do not lead to.
import { posix, relative, resolve } from "node:path";
import ts from "typescript";
import type { Outputs } from "./outputs";

const ENTRY_POINTS = ["src/index.ts", "src/core.ts", "src/testing.ts"];
const OUT = "dist/types";

function createProgram(): ts.Program {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const emit = { noEmit: false, declaration: true, emitDeclarationOnly: true, stripInternal: true };
  // `npm run typecheck` checks. Doing it here too would make the build several times slower.
  return ts.createProgram(ENTRY_POINTS, { ...options, ...emit, noCheck: true, preserveSymlinks: true });
}

function declarationOf(program: ts.Program, file: ts.SourceFile): string {
  let text = file.text;
  if (!file.isDeclarationFile) program.emit(file, (_, emitted) => (text = emitted));
  return text;
}

/** zod's declarations travel with ours, which name its types, so that the package needs no dependency. */
function outputPath(source: string): string {
  const path = relative(".", source).replaceAll("\\", "/");
  return path.replace(/^(src|node_modules)\//, "").replace(/(\.d)?\.ts$/, ".d.ts");
}

function collect(program: ts.Program, source: string, found: Map<string, string>): Map<string, string> {
  const path = outputPath(source);
  if (found.has(path)) return found;
  const text = declarationOf(program, program.getSourceFile(source)!);
  const zod = posix.relative(posix.dirname(path), "zod/index.cjs");
  found.set(path, text.replace(/(?<=from |import\()"zod"/g, `"./${zod}"`));
  // TypeScript's quick scanner overlooks `export * as name from`.
  const { importedFiles } = ts.preProcessFile(text.replace(/export \* as \w+/g, "export *"));
  for (const { fileName } of importedFiles) {
    if (/^(node:|cdktf$|constructs$)/.test(fileName)) continue;
    if (!fileName.startsWith(".") && fileName !== "zod") {
      throw new Error(`The public types of ${source} need "${fileName}", which users do not have.`);
    }
    const { resolvedModule } = ts.resolveModuleName(
      fileName,
      resolve(source),
      program.getCompilerOptions(),
      ts.sys,
    );
    collect(program, resolvedModule!.resolvedFileName, found);
  }
  return found;
}

export function buildTypes(): Outputs {
  const program = createProgram();
  const all = new Map<string, string>();
  for (const source of ENTRY_POINTS) collect(program, source, all);
  const outputs: Outputs = new Map([...all].map(([path, text]) => [resolve(OUT, path), text]));
  for (const [path, text] of collect(program, "src/index.ts", new Map())) {
    outputs.set(resolve(OUT, "cdktn", path), text.replace(/(["'])cdktf\1/g, '"cdktn"'));
  }
  return outputs;
}
