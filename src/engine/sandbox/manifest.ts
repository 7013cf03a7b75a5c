// The engine's list of installed modules. A local module is installed by being listed. The engine's own `get`
// would cost a run, and would report an error in a module as plain text.
import { mkdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { sourcePath, type Module } from "./module";

interface Entry {
  Key: string;
  Source: string;
  Dir: string;
}

/** `callers` starts at the root. A module that calls itself is left for the engine to refuse. */
function entriesBelow(callers: Module[], prefix: string): Entry[] {
  const caller = callers.at(-1)!;
  return [...caller.calls]
    .filter(([, called]) => !callers.includes(called))
    .flatMap(([name, called]) => [
      {
        Key: prefix + name,
        Source: sourcePath(caller.dir, called.dir),
        Dir: relative(callers[0]!.dir, called.dir),
      },
      ...entriesBelow([...callers, called], `${prefix}${name}.`),
    ]);
}

export function writeManifest(workdir: string, root: Module): void {
  const folder = join(workdir, ".terraform", "modules");
  mkdirSync(folder, { recursive: true });
  const Modules = [{ Key: "", Source: "", Dir: "." }, ...entriesBelow([root], "")];
  writeFileSync(join(folder, "modules.json"), JSON.stringify({ Modules }));
}
