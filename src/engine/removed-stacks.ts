// The stacks that an app no longer has, as the state files that they left behind tell of them.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { PROVIDER_NAME, PROVIDER_SOURCE } from "./plugin/identity";
import type { Stack } from "./stack";
import { objectsIn, type StoredObject } from "./state-file";
import { STACK_FILE, synthesizedIn } from "./synthesized";

export interface RemovedStack {
  name: string;
  file: string;
  /** Null when the file cannot be read. */
  objects: StoredObject[] | null;
}

const STATE_FILE = /^(?:terraform\.)?(.+)\.tfstate$/;

const otherWorkspace = (): string | undefined =>
  process.env.TF_WORKSPACE?.replace(/^default$/, "") || undefined;

/** The local backend keeps a workspace other than the default one in a folder of that name. */
function stateFileOf(dir: string): string[] {
  const { path, workspace_dir = "terraform.tfstate.d" } = synthesizedIn(dir).terraform?.backend?.local ?? {};
  const workspace = otherWorkspace();
  if (workspace) return [resolve(dir, workspace_dir, workspace, "terraform.tfstate")];
  return typeof path === "string" ? [resolve(dir, path)] : [];
}

/** Whether an apply would start this stack's state in the app's output folder, which people delete. */
export function startsStateInOutput({ name, dir }: Stack): boolean {
  if (name === null || !otherWorkspace() || !synthesizedIn(dir).terraform?.backend?.local) return false;
  const file = stateFileOf(dir)[0]!;
  return file.startsWith(`${dir}/`) && !(existsSync(file) && objectsIn(readFileSync(file, "utf8"))?.length);
}

/** `localFolder` is where `--local` keeps its states. */
export function removedStacks(stacks: Stack[], localFolder?: string): RemovedStack[] {
  const folder = localFolder ?? process.cwd();
  const isGone = (name: string): boolean => !stacks.some((it) => it.name === name);
  const files = new Map<string, string>();
  const statesLieHere = localFolder ? existsSync(folder) : !otherWorkspace();
  for (const entry of statesLieHere ? readdirSync(folder) : []) {
    const name = STATE_FILE.exec(entry)?.[1];
    const isState = entry !== (localFolder ? "terraform.tfstate" : "errored.tfstate");
    if (name && isState && isGone(name)) files.set(join(folder, entry), name);
  }
  // An earlier synth knows of a state at a path of the stack's own choice.
  const written = !localFolder && stacks[0] ? dirname(stacks[0].dir) : null;
  for (const name of written ? readdirSync(written).filter(isGone) : []) {
    for (const file of stateFileOf(join(written!, name)))
      if (file.startsWith(`${folder}/`) && existsSync(file)) files.set(file, name);
  }
  if (files.size > 0 && !localFolder)
    stacks.flatMap(({ dir }) => stateFileOf(dir)).forEach((it) => files.delete(it));
  return [...files]
    .map(([file, name]) => ({ name, file, objects: objectsIn(readFileSync(file, "utf8")) }))
    .filter(({ objects }) => objects?.length !== 0);
}

/** A stack with that state and no resources, for `destroy`. Its key and server come from the environment. */
export function standInFor({ name, file, objects }: RemovedStack, scratch: string): Stack {
  const providers = (objects ?? []).flatMap(({ provider }) => [/"(.+)"\](?:\.(.+))?$/.exec(provider)!]);
  const aliases = new Set(providers.map(([, , alias]) => alias));
  const config = {
    terraform: {
      backend: { local: { path: file, workspace_dir: otherWorkspace() && dirname(dirname(file)) } },
      required_providers: { [PROVIDER_NAME]: { source: providers[0]?.[1] ?? PROVIDER_SOURCE } },
    },
    provider: { [PROVIDER_NAME]: [...aliases.add(undefined)].map((alias) => ({ alias })) },
  };
  const dir = join(mkdtempSync(join(scratch, "removed-")), "stack");
  mkdirSync(dir);
  writeFileSync(join(dir, STACK_FILE), JSON.stringify(config));
  return { name, dir, dependencies: [], diagnostics: [] };
}
