// Sets up all that a command needs to hand this folder to the engine, and takes it down again.
import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { findEngine } from "../../engine/binary";
import { ProviderHost } from "../../engine/host";
import type { Target } from "./plan-stack";
import type { SandboxOptions } from "../../engine/sandbox";
import { findStacks, selectStacks } from "../../engine/stacks";
import { variablesByStack } from "../../engine/variables";
import { Workdir, type EngineSettings } from "../../engine/workdir";
import { OFFLINE, OVERRIDE_VARIABLE, PLANNED_VARIABLE } from "../../engine/plugin/hosting";
import { privateFolder } from "../../engine/plugin/private-folder";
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
  signal: AbortSignal;
  caller: Caller;
}

/** No `names` means all stacks. `offline` reaches no workspace at all, and `plannedFor` only those with these ids. */
export async function withSession<T>(
  caller: Caller,
  names: string[],
  options: EngineOptions & { offline?: boolean; plannedFor?: string[] },
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const program = findEngine(options.engine);
  const done = new AbortController();
  const signal = AbortSignal.any([caller.interrupts(), done.signal]);
  setMaxListeners(0, signal);
  const mode: SandboxOptions["mode"] | null = options.offline ? "validate" : options.local ? "local" : null;
  // The app, the provider and the local workspace all start at once.
  const found = findStacks(signal, caller.note);
  found.catch(() => undefined);

  const withProvider = async (override?: string): Promise<T> => {
    const scratch = privateFolder();
    const host = new ProviderHost(scratch, {
      ...(override && { [OVERRIDE_VARIABLE]: override }),
      ...(options.plannedFor && { [PLANNED_VARIABLE]: JSON.stringify(options.plannedFor) }),
    });
    try {
      const sandbox = mode && { mode, ...(await import("../../engine/sandbox")) };
      const all = await caller.progress("Running the app", () => found);
      const stackNames = all.flatMap(({ name }) => name ?? []);
      const variables = variablesByStack(all, options.var);
      const targets: Target[] = [];
      for (const stack of await selectStacks(all, names)) {
        const { env: link, news, forMarks } = await host.link();
        const settings = { ...options, var: variables.get(stack), program, signal };
        const env = { ...process.env, ...link };
        const workdir = sandbox
          ? new sandbox.Sandbox(settings, env, { mode: sandbox.mode, scratch, stack, stackNames })
          : new Workdir(settings, stack.dir, env);
        targets.push({
          stack,
          workdir,
          news,
          forMarks,
          connections: [],
          planFile: join(scratch, `${targets.length}.tfplan`),
        });
      }
      return await work({ targets, signal, caller });
    } finally {
      host.close();
    }
  };
  try {
    if (mode === "local") return await withLocalWorkspace(({ serverUrl }) => withProvider(serverUrl));
    return await withProvider(mode ? OFFLINE : undefined);
  } finally {
    done.abort();
  }
}
