// Writes files that a running engine may be reading, and only those that differ.
import { randomUUID } from "node:crypto";
import { linkSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";

export const RUNNABLE = 0o755;

export function place(path: string, content: Buffer, mode?: number): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  // Archives and CI caches often lose the executable bit.
  const runnable = mode === undefined || Boolean(stats && stats.mode & 0o100);
  if (stats && runnable && content.equals(readFileSync(path))) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, content, { mode, fsync: false });
}

/** A hard link takes no room, and unlike a symbolic one it survives a copy of its folder alone. */
export function placeTwin(path: string, program: string): void {
  const [there, wanted] = [path, program].map((it) => statSync(it, { throwIfNoEntry: false, bigint: true }));
  if (there?.ino === wanted?.ino && there?.dev === wanted?.dev) return;
  mkdirSync(dirname(path), { recursive: true });
  // Outside the package's folder, where the engine would count it in the hash.
  const link = `${dirname(path)}.${randomUUID()}`;
  try {
    linkSync(program, link);
  } catch {
    // Some file systems have no hard links, such as a virtual machine's shared folders.
    return place(path, readFileSync(program), RUNNABLE);
  }
  renameSync(link, path);
  // A rename does nothing if another process has just made the same link.
  rmSync(link, { force: true });
}
