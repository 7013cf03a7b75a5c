// Puts the provider where both engines look for it without configuration, and keeps the lock file in step.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { PROVIDER_NAME, PROVIDER_SOURCE, providerBundle, VERSION } from "./identity";
import { withLockEntry } from "./lock-file";

const EXECUTABLE = `terraform-provider-${PROVIDER_NAME}_v${VERSION}`;
/** Both, because the engine need not be built for the same one as Node (Rosetta). */
const ARCHITECTURES = ["amd64", "arm64"];

/** Makes `dir` ready for a plain `init`. Writes nothing when it is ready already. */
export function installProvider(dir: string): void {
  const bundle = readBundle();
  const versions = join(dir, "terraform.d", "plugins", PROVIDER_SOURCE);
  const system = process.platform === "win32" ? "windows" : process.platform;
  for (const architecture of ARCHITECTURES) {
    place(join(versions, VERSION, `${system}_${architecture}`, EXECUTABLE), bundle, 0o755);
  }
  for (const version of readdirSync(versions)) {
    if (version !== VERSION) rmSync(join(versions, version), { recursive: true, force: true });
  }
  // Node would otherwise follow a project's "type": "module" and refuse the bundle.
  place(join(dir, "terraform.d", "package.json"), Buffer.from('{ "type": "commonjs" }\n'));

  const lockFile = join(dir, ".terraform.lock.hcl");
  const locks = existsSync(lockFile) ? readFileSync(lockFile, "utf8") : "";
  place(lockFile, Buffer.from(withLockEntry(locks, packageHash(bundle))));
}

function readBundle(): Buffer {
  const path = providerBundle();
  if (existsSync(path)) return readFileSync(path);
  throw new Error(
    `The provider is missing: ${path}. Install evalform again, or in a checkout run "npm run build".`,
  );
}

/** The engines' "h1" hash of a package of one file. It holds no platform, so lock files agree everywhere. */
function packageHash(bundle: Buffer): string {
  const listing = `${createHash("sha256").update(bundle).digest("hex")}  ${EXECUTABLE}\n`;
  return `h1:${createHash("sha256").update(listing).digest("base64")}`;
}

function place(path: string, content: Buffer, mode?: number): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  // Archives and CI caches often lose the executable bit.
  const runnable = mode === undefined || Boolean(stats && stats.mode & 0o100);
  if (stats && runnable && content.equals(readFileSync(path))) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, content, { mode, fsync: false });
}
