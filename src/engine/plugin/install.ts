// Puts the provider where both engines look for it without configuration, and keeps the lock file in step.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { addressesOf } from "./address";
import { lockHashes, scriptHash } from "./hashes";
import { PROGRAM_NAME, PROVIDER_SOURCE, providerBundle, VERSION } from "./identity";
import { LOCK_FILE, lockedAddresses, readLocks, withLockEntry, withoutLockEntry } from "./lock-file";
import { place, placeTwin, RUNNABLE } from "./place";

/** Both, because the engine need not be built for the same one as Node (Rosetta). */
const ARCHITECTURES = ["amd64", "arm64"];

let script: { bytes: Buffer; hashes: string[] } | undefined;

function readScript(): NonNullable<typeof script> {
  if (script) return script;
  const path = providerBundle();
  if (!existsSync(path)) {
    throw new Error(
      `The provider is missing: ${path}. Install evalform again, or in a checkout run "npm run build".`,
    );
  }
  const bytes = readFileSync(path);
  return (script = { bytes, hashes: lockHashes(bytes) });
}

/** `root` is a folder whose plugins/ the engines search. */
function scriptPaths(root: string, sources: string[]): string[] {
  const system = process.platform === "win32" ? "windows" : process.platform;
  return sources
    .flatMap(addressesOf)
    .flatMap((address) =>
      ARCHITECTURES.map((it) => join(root, "plugins", address, VERSION, `${system}_${it}`, PROGRAM_NAME)),
    );
}

/** The hashes of other builds of this version. While one is locked, a plugin cache may go on serving it. */
function otherBuilds(root: string, sources: string[]): string[] {
  return scriptPaths(root, sources)
    .filter((path) => existsSync(path))
    .map((path) => readFileSync(path))
    .filter((bytes) => !bytes.equals(readScript().bytes))
    .map(scriptHash);
}

/** All copies are links to `original`. */
function placeScript(root: string, sources: string[], original?: string): void {
  const paths = scriptPaths(root, sources);
  original ??= paths[0]!;
  place(original, readScript().bytes, RUNNABLE);
  for (const path of paths) placeTwin(path, original);
  // Node would otherwise follow a project's "type": "module" and refuse the bundle.
  place(join(root, "package.json"), Buffer.from('{ "type": "commonjs" }\n'));
}

function lockProvider(dir: string, sources: string[], outdated: string[]): void {
  let locks = readLocks(dir);
  for (const addresses of sources.map(addressesOf)) {
    // A source of two parts has an address for each engine, and the lock file tells which engine is in use.
    const locked = addresses.filter((it) => lockedAddresses(locks).includes(it));
    for (const address of locked.length > 0 ? locked : addresses)
      locks = withLockEntry(locks, address, readScript().hashes, outdated);
  }
  place(join(dir, LOCK_FILE), Buffer.from(locks));
}

export interface InstallOptions {
  sources?: string[];
  /** Where several folders keep the one copy that they share. */
  sharedIn?: string;
}

/** Makes `dir` ready for a plain `init`. Writes nothing when it is ready already. */
export function installProvider(dir: string, options: InstallOptions = {}): void {
  const { sources = [PROVIDER_SOURCE], sharedIn } = options;
  const root = join(dir, "terraform.d");
  const outdated = otherBuilds(root, sources);
  placeScript(root, sources, sharedIn && join(sharedIn, "evalform-provider"));
  for (const address of sources.flatMap(addressesOf)) {
    const versions = join(root, "plugins", address);
    for (const version of readdirSync(versions)) {
      if (version !== VERSION) rmSync(join(versions, version), { recursive: true, force: true });
    }
  }
  lockProvider(dir, sources, outdated);
}

/** An engine asks no registry for a provider that lies in the folder. */
export function uninstallProvider(dir: string, source: string): void {
  for (const address of addressesOf(source)) {
    const folder = join(dir, "terraform.d", "plugins", address);
    if (!existsSync(folder)) continue;
    // The entry may know the script alone, and would then refuse the executable.
    place(join(dir, LOCK_FILE), Buffer.from(withoutLockEntry(readLocks(dir), address)));
    rmSync(folder, { recursive: true });
  }
}

function userFolder(): string {
  const usual = join(homedir(), ".terraform.d");
  const { XDG_CONFIG_HOME, XDG_DATA_HOME } = process.env;
  if (existsSync(usual) || !XDG_CONFIG_HOME || !existsSync(join(XDG_CONFIG_HOME, "opentofu"))) return usual;
  // OpenTofu would leave that folder, and the logins in it, for a new ~/.terraform.d. Both engines search these too.
  return process.platform === "darwin"
    ? join(homedir(), "Library", "Application Support", "io.terraform")
    : join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "terraform");
}

/**
 * For every folder of this user. Other versions stay, since other projects lock them. `dir` is made ready for
 * those sources that are `used` there. Gives the folder that holds the provider.
 */
export function installForUser(sources: string[], dir: string, used: string[]): string {
  const [root, own] = [userFolder(), join(dir, "terraform.d")];
  const outdated = [root, own].flatMap((it) => otherBuilds(it, used));
  placeScript(root, sources);
  // The engine prefers the folder's own copy, which no later upgrade would reach.
  for (const path of scriptPaths(own, used)) rmSync(dirname(path), { recursive: true, force: true });
  if (used.length > 0) lockProvider(dir, used, outdated);
  return join(root, "plugins");
}
