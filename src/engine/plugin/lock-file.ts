// Our entry in .terraform.lock.hcl. Every other byte of the file stays as it is.
import { join } from "node:path";
import { readIfThere } from "./files";
import { VERSION } from "./identity";

export const LOCK_FILE = ".terraform.lock.hcl";
const ENTRY = /(?<=^\uFEFF?[ \t]*)provider\s+"([^"\n]*)"\s*\{[^}]*\}/gm;

export function readLocks(dir: string): string {
  return readIfThere(join(dir, LOCK_FILE));
}

/** Of every provider, ours or not. */
export function lockedAddresses(locks: string): string[] {
  return [...locks.matchAll(ENTRY)].map(([, address]) => address!);
}

export function withoutLockEntry(locks: string, address: string): string {
  return locks.replace(ENTRY, (entry, it) => (it === address ? "" : entry));
}

/** But for `outdated`, the entry's hashes for this version stay: they are those of executables that others run. */
export function withLockEntry(locks: string, address: string, hashes: string[], outdated: string[]): string {
  const current = [...locks.matchAll(ENTRY)].find(([, it]) => it === address);
  const valueOf = (name: string): string | undefined =>
    new RegExp(String.raw`^\s*${name}\s*=\s*"(.*?)"`, "m").exec(current?.[0] ?? "")?.[1];
  const sameVersion = valueOf("version") === VERSION;
  const known: string[] = (sameVersion && current![0].match(/(?<=")(h1|zh):[^"]+/g)) || [];
  const wanted = [...new Set([...known.filter((hash) => !outdated.includes(hash)), ...hashes])].sort();
  if (wanted.join() === known.sort().join()) return locks;

  const newline = locks.includes("\r\n") ? "\r\n" : "\n";
  const entry = [
    `provider "${address}" {`,
    `  version     = "${VERSION}"`,
    // Without it, cdktf-cli runs `providers lock`, which looks for a registry at our source's host.
    `  constraints = "${(sameVersion && valueOf("constraints")) || VERSION}"`,
    "  hashes = [",
    ...wanted.map((hash) => `    "${hash}",`),
    "  ]",
    "}",
  ].join(newline);
  if (current) return locks.slice(0, current.index) + entry + locks.slice(current.index + current[0].length);
  const others = locks.trimEnd();
  return (others ? others + newline + newline : "") + entry + newline;
}
