// Sets up all that a command needs to hand this folder to the engine, and takes it down again.
import { setMaxListeners } from "node:events";
import { dirname, join } from "node:path";
import { findEngine } from "../../engine/binary";
import { ProviderHost } from "../../engine/host";
import type { Target } from "./plan-stack";
import { removedStacks, standInFor, type RemovedStack } from "../../engine/removed-stacks";
import type { SandboxOptions } from "../../engine/sandbox";
import { scratchFolder } from "../../engine/scratch";
import type { Stack } from "../../engine/stack";
import { findStacks, selectStacks } from "../../engine/stacks";
import { variablesByStack } from "../../engine/variables";
import { Workdir, type EngineSettings } from "../../engine/workdir";
import { OFFLINE, OVERRIDE_VARIABLE, PLANNED_VARIABLE } from "../../engine/plugin/hosting";
import { withLocalWorkspace } from "../shared/connection";
import type { Caller } from "../shared/caller";

/** As the CLI declares them. */
export interface EngineOptions extends Omit<EngineSettings, "program" | "signal"> {
  engine?: string;
  local?: boolean;
}

export interface Session {
  /** The stacks to work on, in dependency order. */
  targets: Target[];
  /** Those, and the app's other stacks. */
  allTargets(): Promise<Target[]>;
  /** The stacks that the app no longer has. None where stacks were named. */
  removed: RemovedStack[];
  /** The addresses to which plans are limited. Mostly none. */
  only: string[];
  /** Whether it runs on the local workspace. */
  local: boolean;
  /** Lets another command run the app. */
  endTurn(): void;
  signal: AbortSignal;
  caller: Caller;
}

/**
 * No `names` means all stacks, and with `destroy` they may be removed ones. `offline` reaches no workspace at all,
 * and `plannedFor` only those with these ids.
 */
export async function withSession<T>(
  caller: Caller,
  names: string[],
  options: EngineOptions & { offline?: boolean; plannedFor?: string[]; destroy?: boolean },
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const program = findEngine(options.engine);
  const done = new AbortController();
  const signal = AbortSignal.any([caller.interrupts(), done.signal]);
  setMaxListeners(0, signal);
  const mode: SandboxOptions["mode"] | null = options.offline ? "validate" : options.local ? "local" : null;
  // The app, the provider and the local workspace all start at once.
  const scratch = scratchFolder();
  let endTurn!: () => void;
  const turn = new Promise<void>((resolve) => (endTurn = resolve));
  const found = findStacks({ signal, turn, scratch, onOutput: caller.note });
  found.catch(() => undefined);

  const withProvider = async (override?: string): Promise<T> => {
    const host = new ProviderHost(scratch, {
      ...(override && { [OVERRIDE_VARIABLE]: override }),
      ...(options.plannedFor && { [PLANNED_VARIABLE]: JSON.stringify(options.plannedFor) }),
    });
    try {
      const sandbox = mode && { mode, ...(await import("../../engine/sandbox")) };
      const all = await caller.progress("Running the app", () => found);
      const stackNames = all.flatMap(({ name }) => name ?? []);
      const variables = variablesByStack(all, options.var);
      const local = mode === "local" ? dirname(sandbox!.localStateFile(null)) : undefined;
      const removed =
        mode !== "validate" && stackNames.length === all.length ? removedStacks(all, local) : [];
      const revived = removed.filter(({ name }) => options.destroy && names.includes(name));
      const selected = await selectStacks([...all, ...revived.map((it) => standInFor(it, scratch))], names);

      let count = 0;
      const targetOf = async (stack: Stack): Promise<Target> => {
        const planFile = join(scratch, `${count++}.tfplan`);
        const { env: link, ...provider } = await host.link();
        const settings = { ...options, var: variables.get(stack), program, signal };
        const env = { ...process.env, ...link };
        const workdir = sandbox
          ? new sandbox.Sandbox(settings, env, { mode: sandbox.mode, scratch, stack, stackNames })
          : new Workdir(settings, stack.dir, env);
        return { ...provider, stack, workdir, connections: [], planFile };
      };
      const targets = await Promise.all(selected.map(targetOf));
      const others = all.filter((stack) => !selected.includes(stack));
      return await work({
        targets,
        allTargets: async () => [...targets, ...(await Promise.all(others.map(targetOf)))],
        removed: names.length === 0 ? removed : [],
        only: options.target ?? [],
        local: mode === "local",
        endTurn,
        signal,
        caller,
      });
    } finally {
      host.close();
    }
  };
  try {
    if (mode === "local") return await withLocalWorkspace(({ serverUrl }) => withProvider(serverUrl));
    return await withProvider(mode ? OFFLINE : undefined);
  } finally {
    done.abort();
    endTurn();
  }
}
