// Writing into a folder of the user's, where nothing may be overwritten.
import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** A link that leads nowhere counts too: writing would follow it. */
export function isThere(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

export function writeNew(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { flag: "wx" });
}
