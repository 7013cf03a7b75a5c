// The files that the Terraform and OpenTofu registries take from a release.
import { execFileSync } from "node:child_process";
import { createWriteStream, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { packageHash, sha256 } from "../../src/engine/plugin/hashes";
import { PROGRAM_NAME, PROVIDER_NAME, VERSION } from "../../src/engine/plugin/identity";
import type { Target } from "./runtime";

export interface Zip {
  target: Target;
  name: string;
  /** As a lock file holds them: of the files, and of the zip. */
  hashes: string[];
}

export function assetName(ending: string): string {
  return `terraform-provider-${PROVIDER_NAME}_${VERSION}_${ending}`;
}

export async function writeZip(out: string, target: Target, files: Record<string, Buffer>): Promise<Zip> {
  const name = assetName(`${target}.zip`);
  const zip = new ZipFile();
  // One fixed local time, so that two builds agree in any time zone.
  const time = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };
  for (const [path, content] of Object.entries(files))
    zip.addBuffer(content, path, { ...time, mode: path === PROGRAM_NAME ? 0o100755 : 0o100644 });
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(join(out, name)));
  return { target, name, hashes: [packageHash(files), `zh:${sha256(readFileSync(join(out, name)))}`] };
}

export function writeManifestAndSums(out: string, zips: Zip[]): void {
  const manifest = assetName("manifest.json");
  writeFileSync(
    join(out, manifest),
    JSON.stringify({ version: 1, metadata: { protocol_versions: ["6.0"] } }),
  );
  const names = [...zips.map(({ name }) => name), manifest].sort();
  const lines = names.map((name) => `${sha256(readFileSync(join(out, name)))}  ${name}\n`);
  writeFileSync(join(out, assetName("SHA256SUMS")), lines.join(""));
}

/** `key` names a secret key in gpg's keyring. Its passphrase, if it has one, comes from GPG_PASSPHRASE. */
export function sign(out: string, key: string, env = process.env): void {
  const passphrase = ["--pinentry-mode", "loopback", "--passphrase-fd", "0"];
  const options = ["--batch", "--no-armor", ...passphrase, "--local-user", key];
  execFileSync("gpg", [...options, "--detach-sign", join(out, assetName("SHA256SUMS"))], {
    env,
    input: env.GPG_PASSPHRASE ?? "",
    stdio: "pipe",
  });
}
