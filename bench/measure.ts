// Times a whole command, and watches the memory of the processes that it starts. Needs Linux's /proc.
import { sum } from "d3-array";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { packageRoot } from "../src/engine/plugin/identity";
import type { Workspace } from "../src/workspace";

export const CLI = [process.execPath, join(packageRoot(), "dist", "cli", "main.mjs")];

export const LATENCY_MS = 80;

export interface Measurement {
  seconds: number;
  requests: number;
  /** Those of them that met the rate limit. */
  refused: number;
  /** The peak of the provider's process, and of all processes together. */
  providerMb: number;
  totalMb: number;
  /** Its stdout, then its stderr. */
  output: string;
}

export interface Scene {
  folder: string;
  workspace?: Workspace;
  env?: Record<string, string>;
  /** By default 0. */
  exitCode?: number;
}

/** Inside the checkout, so that an app finds evalform and cdktf. */
export function freshFolder(name: string, files: Record<string, string>): string {
  const folder = join(packageRoot(), ".tools", "bench", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), content);
  }
}

/** The resident memory of a process and of all below it. */
function memoryOf(pid: string): { mb: number; isProvider: boolean }[] {
  try {
    const read = (file: string): string => readFileSync(`/proc/${pid}/${file}`, "utf8");
    const mb = Number(/VmRSS:\s*(\d+)/.exec(read("status"))?.[1] ?? 0) / 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
      read(`task/${task}/children`).split(" "),
    );
    const isProvider = /terraform-provider-|provider\/main/.test(read("cmdline"));
    return [{ mb, isProvider }, ...children.filter(Boolean).flatMap(memoryOf)];
  } catch {
    // It has just ended.
    return [];
  }
}

/** A command that fails is no result. */
export async function measure(
  [program, ...args]: string[],
  { folder, workspace, env, exitCode = 0 }: Scene,
): Promise<Measurement> {
  workspace?.clearLog();
  const variables = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    CHECKPOINT_DISABLE: "1",
    MISTRAL_SERVER_URL: workspace?.url ?? "http://127.0.0.1:9",
    MISTRAL_API_KEY: workspace?.apiKey,
    ...env,
  };
  const started = performance.now();
  const child = spawn(program!, args, { cwd: folder, env: variables, stdio: ["ignore", "pipe", "pipe"] });
  const streams = Promise.all([text(child.stdout), text(child.stderr)]);
  let [providerMb, totalMb] = [0, 0];
  const sampler = setInterval(() => {
    const all = memoryOf(String(child.pid));
    providerMb = Math.max(providerMb, ...all.map(({ mb, isProvider }) => (isProvider ? mb : 0)));
    totalMb = Math.max(
      totalMb,
      sum(all, ({ mb }) => mb),
    );
  }, 200);
  const [code] = (await once(child, "close").finally(() => clearInterval(sampler))) as [number];
  const seconds = (performance.now() - started) / 1000;
  const output = (await streams).join("");
  if (code !== exitCode)
    throw new Error(
      `${[program, ...args].join(" ")} exited with ${code} in ${folder}:\n${output.slice(-4000)}`,
    );

  const requests = workspace?.requests ?? [];
  const refused = requests.filter(({ status }) => status === 429).length;
  return { seconds, requests: requests.length, refused, providerMb, totalMb, output };
}

/** The run with the median time. */
export function median(runs: Measurement[]): Measurement {
  return runs.toSorted((a, b) => a.seconds - b.seconds)[Math.floor(runs.length / 2)]!;
}

export async function medianOf(count: number, run: () => Promise<Measurement>): Promise<Measurement> {
  const runs: Measurement[] = [];
  while (runs.length < count) runs.push(await run());
  return median(runs);
}

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHead(...titles: string[]): void {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}
