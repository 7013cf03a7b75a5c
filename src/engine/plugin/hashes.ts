// The checksums by which a lock file knows the provider.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { PROGRAM_NAME, releaseHashesFile } from "./identity";

/** The executables that a release made from one script. With them, one lock file serves users of either. */
export interface ReleaseHashes {
  script: string;
  executables: string[];
}

export function sha256(content: Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

/** The engines' "h1" hash of a package, given its files by name. */
export function packageHash(files: Record<string, Buffer>): string {
  const lines = Object.keys(files)
    .sort()
    .map((name) => `${sha256(files[name]!)}  ${name}\n`);
  return `h1:${createHash("sha256").update(lines.join("")).digest("base64")}`;
}

/** It holds no platform, so lock files agree everywhere. */
export function scriptHash(script: Buffer): string {
  return packageHash({ [PROGRAM_NAME]: script });
}

/** The script's, and those of the executables if they were made from these very bytes. */
export function lockHashes(script: Buffer): string[] {
  const own = scriptHash(script);
  const file = releaseHashesFile();
  const release = existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as ReleaseHashes) : null;
  return release?.script === own ? [own, ...release.executables] : [own];
}
