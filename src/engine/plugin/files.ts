// The files of a configuration, and those that the engine keeps beside it.
import { existsSync, readdirSync, readFileSync, statSync, type Stats } from "node:fs";
import { join, resolve } from "node:path";

export interface InstalledModule {
  Key: string;
  Source: string;
  /** Relative to the root module. */
  Dir: string;
}

export function isConfigFile(name: string): boolean {
  return /^[^.].*\.(tf|tofu)(\.json)?$/.test(name);
}

/** Their names. None where `dir` is no folder. */
export function configFilesIn(dir: string): string[] {
  const stat = (name = ""): Stats | undefined => statSync(join(dir, name), { throwIfNoEntry: false });
  return stat()?.isDirectory() ? readdirSync(dir).filter((it) => isConfigFile(it) && stat(it)?.isFile()) : [];
}

export function readIfThere(path: string): string {
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

export function dataDirOf(dir: string, env: NodeJS.ProcessEnv): string {
  return resolve(dir, env.TF_DATA_DIR || ".terraform");
}

export function manifestIn(dataDir: string): string {
  return join(dataDir, "modules", "modules.json");
}

/** Those that `init` or `get` has listed. */
export function installedModules(dataDir: string): InstalledModule[] {
  return (
    (JSON.parse(readIfThere(manifestIn(dataDir)) || "{}") as { Modules?: InstalledModule[] }).Modules ?? []
  );
}
