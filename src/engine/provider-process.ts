// Starts the provider that the CLI hosts. This file is light, so that it can run before a command's code loads.
import { fork, type ChildProcess } from "node:child_process";
import { HOSTED_FLAG } from "./plugin/hosting";
import { providerBundle } from "./plugin/identity";

let early: ChildProcess | undefined;

function start(settings: NodeJS.ProcessEnv): ChildProcess {
  return fork(providerBundle(), [HOSTED_FLAG], {
    env: { ...process.env, ...settings },
    execArgv: [],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
}

/** One that is never taken keeps nobody waiting, and ends with this process. */
export function startProviderEarly(): void {
  early = start({}).on("error", () => undefined);
  early.unref();
  early.channel?.unref();
}

export function providerProcess(settings: NodeJS.ProcessEnv): ChildProcess {
  if (!early?.connected || Object.keys(settings).length > 0) return start(settings);
  const child = early;
  early = undefined;
  child.ref();
  child.channel?.ref();
  return child;
}
