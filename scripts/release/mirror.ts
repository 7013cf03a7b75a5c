// One folder that serves as a filesystem mirror and, behind any HTTPS server, as a network mirror.
import { linkSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../src/engine/plugin/identity";
import type { Zip } from "./assets";

export function writeMirror(out: string, address: string, zips: Zip[]): void {
  const folder = join(out, "mirror", address);
  mkdirSync(folder, { recursive: true });
  for (const { name } of zips) linkSync(join(out, name), join(folder, name));
  const archives = Object.fromEntries(
    zips.map(({ target, name, hashes }) => [target, { url: name, hashes }]),
  );
  writeFileSync(join(folder, "index.json"), JSON.stringify({ versions: { [VERSION]: {} } }));
  writeFileSync(join(folder, `${VERSION}.json`), JSON.stringify({ archives }));
}
