// Writes a release into release/: the registries' assets, a mirror of them, and the npm tarball. Publishes nothing.
import { Command } from "commander";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { addressesOf, checkedSource } from "../../src/engine/plugin/address";
import { scriptHash, type ReleaseHashes } from "../../src/engine/plugin/hashes";
import {
  PROGRAM_NAME,
  PROVIDER_SOURCE,
  providerBundle,
  releaseHashesFile,
  VERSION,
} from "../../src/engine/plugin/identity";
import { bomFor } from "../build/bom";
import { noticesFor } from "../build/notices";
import { providerPackages } from "../build/provider";
import { assetName, sign, writeManifestAndSums, writeZip, type Zip } from "./assets";
import { compile } from "./executable";
import { writeMirror } from "./mirror";
import { checkedTarget, RUNTIME, TARGETS } from "./runtime";

const OUT = resolve("release");

interface Options {
  target: string[];
  source: string[];
  sign?: string;
}

async function release(options: Options, scratch: string): Promise<void> {
  const targets = new Set(options.target.map(checkedTarget));
  const addresses = new Set(options.source.map(checkedSource).flatMap(addressesOf));
  const script = readFileSync(providerBundle());
  const packages = [RUNTIME, ...(await providerPackages())];
  const legal = {
    "LICENSE.txt": readFileSync("LICENSE"),
    "THIRD-PARTY-NOTICES.txt": Buffer.from(noticesFor(packages)),
  };
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT);

  const zips: Zip[] = [];
  for (const target of targets) {
    console.log(`Building ${target}`);
    zips.push(await writeZip(OUT, target, { [PROGRAM_NAME]: compile(script, target, scratch), ...legal }));
  }
  writeManifestAndSums(OUT, zips);
  if (options.sign !== undefined) sign(OUT, options.sign);
  for (const address of addresses) writeMirror(OUT, address, zips);
  writeFileSync(join(OUT, assetName("bom.cdx.json")), bomFor(packages));

  const hashes: ReleaseHashes = { script: scriptHash(script), executables: zips.flatMap((it) => it.hashes) };
  writeFileSync(releaseHashesFile(), JSON.stringify(hashes));
  execFileSync("npm", ["pack", "--ignore-scripts", "--loglevel=error", "--pack-destination", OUT]);
  writeFileSync(join(OUT, `evalform-${VERSION}.cdx.json`), readFileSync("dist/bom.cdx.json"));
  console.log(`Wrote release/, ${options.sign ? "signed" : "unsigned: a registry needs --sign"}.`);
}

const options = new Command("npm run release --")
  .option("--target <os_arch...>", "the platforms to build", Object.keys(TARGETS))
  .option("--source <address...>", "the addresses that the mirror serves", [PROVIDER_SOURCE])
  .option("--sign <key>", "sign the checksums with this RSA or DSA key of gpg's keyring")
  .parse()
  .opts<Options>();
const scratch = mkdtempSync(join(tmpdir(), "evalform-release-"));
release(options, scratch)
  .catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  })
  .finally(() => rmSync(scratch, { recursive: true }));
