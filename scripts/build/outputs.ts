// Writes what a build or a generator made.
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";

/** Each file's text, by its absolute path. */
export type Outputs = Map<string, string>;

export function writeOutputs(outputs: Outputs): void {
  for (const [path, text] of outputs) {
    mkdirSync(dirname(path), { recursive: true });
    // Atomic, so that a command which is running never loads half a file.
    writeFileAtomic.sync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644, fsync: false });
  }
}

/** Removes the files that earlier runs left in `folder`. */
export function removeStale(folder: string, outputs: Outputs, spared: string[] = []): void {
  const wanted = new Set([...outputs.keys(), ...spared.map((path) => resolve(path))]);
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = resolve(entry.parentPath, entry.name);
    if (entry.isFile() && !wanted.has(path)) rmSync(path, { force: true });
  }
}
