// The sources under which a folder's configuration asks for the provider. The engine cannot be asked: it
// answers only after an `init`, which needs the provider. Every run comes here, so no parser is loaded.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { isOurSource } from "./address";
import { configFilesIn, dataDirOf, installedModules } from "./files";

/** These hold for HCL and for JSON. */
const REQUIREMENTS = /^(?![ \t]*(?:#|\/\/)).*?\brequired_providers"?[\s:[]*\{/gm;
const LOCAL_MODULE = /\bsource"?\s*[=:]\s*"(\.\.?\/[^"\n]*)"/g;
const TOKEN = /"(?:[^"\\\n]|\\.)*"|#.*|\/\/.*|\/\*[^]*?\*\/|[{}]/g;

function* requiredIn(text: string): Generator<string> {
  if (!text.includes("required_providers")) return;
  for (const { index, 0: opening } of text.matchAll(REQUIREMENTS)) {
    let depth = 1;
    for (const [token] of text.slice(index + opening.length).matchAll(TOKEN)) {
      if (token === "{") depth++;
      else if (token === "}" && --depth === 0) break;
      else if (token.startsWith('"') && isOurSource(token.slice(1, -1))) yield token.slice(1, -1);
    }
  }
}

/** As written in `dir` and in its modules. */
export function sourcesIn(dir: string, env: NodeJS.ProcessEnv = process.env): string[] {
  const sources = new Set<string>();
  const folders = new Set<string>();
  const visit = (path: string): unknown =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory() && folders.add(realpathSync(path));
  [dir, ...installedModules(dataDirOf(dir, env)).map(({ Dir }) => resolve(dir, Dir))].forEach(visit);
  for (const folder of folders) {
    for (const name of configFilesIn(folder)) {
      const text = readFileSync(join(folder, name), "utf8");
      for (const source of requiredIn(text)) sources.add(source);
      for (const [, module] of text.matchAll(LOCAL_MODULE)) visit(join(folder, module!));
    }
  }
  return [...sources];
}
