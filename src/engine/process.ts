// Runs the engine, or the user's app, to its end.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export interface RunOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Asks the program to stop. It is still waited for. */
  signal: AbortSignal;
  /** Takes stdout line by line, in place of collecting it. */
  onLine?(line: string): void;
}

export interface Finished {
  ok: boolean;
  stdout: string;
  stderr: string;
}

let running = 0;

export function anyRunning(): boolean {
  return running > 0;
}

export async function run(program: string, args: string[], options: RunOptions): Promise<Finished> {
  const { cwd, env, signal, onLine } = options;
  signal.throwIfAborted();
  // In a process group of its own, so that it gets exactly one interrupt, from us. On the first the engine
  // finishes its writes and saves the state. A second would make it quit at once.
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"], detached: true });
  const interrupt = (): unknown =>
    child.pid && (child.exitCode ?? child.signalCode) === null && process.kill(-child.pid, "SIGINT");
  signal.addEventListener("abort", interrupt);

  let stdout = "";
  let stderr = "";
  if (onLine) createInterface({ input: child.stdout }).on("line", onLine);
  else child.stdout.setEncoding("utf8").on("data", (text: string) => (stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));
  running++;
  try {
    const [code] = (await once(child, "close")) as [number | null];
    return { ok: code === 0, stdout, stderr };
  } finally {
    running--;
    signal.removeEventListener("abort", interrupt);
  }
}
