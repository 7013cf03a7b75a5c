// The packages whose code is in our bundles.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Bundled {
  name: string;
  version: string;
  license?: string;
  /** Its licence and notice files. */
  texts: string[];
}

function read(folder: string): Bundled {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  return { name, version, license, texts };
}

/** `inputs` are the paths of all bundled source files. Each version of a package comes once, in order. */
export function bundledIn(inputs: string[]): Bundled[] {
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const packages = new Map([...folders].map(read).map((it) => [`${it.name} ${it.version}`, it]));
  return [...packages.keys()].sort().map((key) => packages.get(key)!);
}
