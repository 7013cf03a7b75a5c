// The engine's list of installed modules. A local module is installed by being listed. The engine's own `get`
// would cost a run, and would report an error in a module as plain text, so it is left the downloads alone.
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { attribute, literal } from "../hcl/syntax";
import { dataDirOf, installedModules, manifestIn, type InstalledModule } from "../plugin/files";
import { run } from "../process";
import { variableArgs } from "../variables";
import type { EngineSettings } from "../workdir";
import { isLocal, sourcePath, type Module } from "./module";

/** `callers` starts at the root. A module that calls itself is left for the engine to refuse. */
function entriesBelow(callers: Module[], prefix: string): InstalledModule[] {
  const caller = callers.at(-1)!;
  return [...caller.calls]
    .filter(([, called]) => !callers.includes(called))
    .flatMap(([name, called]) => [
      {
        Key: prefix + name,
        Source: sourcePath(caller.place, called.place),
        Dir: relative(callers[0]!.place, called.place),
      },
      ...entriesBelow([...callers, called], `${prefix}${name}.`),
    ]);
}

function placeForManifest(dataDir: string): string {
  mkdirSync(dirname(manifestIn(dataDir)), { recursive: true });
  return manifestIn(dataDir);
}

export function writeManifest(dataDir: string, root: Module): void {
  const Modules = [{ Key: "", Source: "", Dir: "." }, ...entriesBelow([root], "")];
  writeFileSync(placeForManifest(dataDir), JSON.stringify({ Modules }));
}

export interface Downloads {
  /** Each module's folder, by its key. */
  installed: Map<string, string>;
  /** What the engine said, if it failed. */
  failure?: string;
}

/** Has the engine get modules into `dataDir`. It reuses those that the user's own `init` installed, and starts no backend. */
export async function download(
  modules: Module[],
  dataDir: string,
  { program, signal, ...settings }: EngineSettings,
  env: NodeJS.ProcessEnv,
): Promise<Downloads> {
  const calls = modules.flatMap((module) => module.blocks("module")).filter((call) => !isLocal(call));
  if (calls.length === 0) return { installed: new Map() };
  const cwd = modules[0]!.dir;
  const own = manifestIn(dataDirOf(cwd, process.env));
  if (existsSync(own)) copyFileSync(own, placeForManifest(dataDir));
  const earlier = installedModules(dataDir);

  // Only the engines that allow a variable there know these options.
  const isComputed = calls.some((call) =>
    ["source", "version"].some((it) => attribute(call, it) && !literal(call, it)),
  );
  const { ok, stderr } = await run(
    program,
    ["get", "-no-color", ...(isComputed ? variableArgs(settings) : [])],
    {
      cwd,
      env: { CHECKPOINT_DISABLE: "1", ...env, TF_DATA_DIR: dataDir },
      signal,
    },
  );
  signal.throwIfAborted();
  // A failure leaves the entry of a module whose source or version has changed since, and does not say which.
  const current = installedModules(dataDir).filter(
    (it) => ok || !earlier.some((old) => isDeepStrictEqual(it, old)),
  );
  return {
    installed: new Map(current.map(({ Key, Dir }) => [Key, resolve(cwd, Dir)])),
    // The rest quotes the source, which may hold a token.
    failure: ok ? undefined : (/^Error: (.*)/m.exec(stderr)?.[1] ?? "It failed"),
  };
}
