// Our entry in .terraform.lock.hcl. Every other byte of the file stays as it is.
import { PROVIDER_SOURCE, VERSION } from "./identity";

const ENTRY = new RegExp(
  String.raw`(?<=^\uFEFF?[ \t]*)provider\s+"${PROVIDER_SOURCE.replaceAll(".", "\\.")}"\s*\{[^}]*\}`,
  "m",
);

export function withLockEntry(locks: string, hash: string): string {
  const current = ENTRY.exec(locks)?.[0];
  // The hash covers the version too. The engine may have reworded the entry, and that is no reason to change it.
  if (current?.includes(`"${hash}"`) && current.includes(`"${VERSION}"`)) return locks;

  const newline = locks.includes("\r\n") ? "\r\n" : "\n";
  const entry = [
    `provider "${PROVIDER_SOURCE}" {`,
    `  version     = "${VERSION}"`,
    // Without it, cdktf-cli runs `providers lock`, which looks for a registry at our source's host.
    `  constraints = "${VERSION}"`,
    "  hashes = [",
    `    "${hash}",`,
    "  ]",
    "}",
  ].join(newline);
  if (current) return locks.replace(ENTRY, () => entry);
  const others = locks.trimEnd();
  return (others ? others + newline + newline : "") + entry + newline;
}
