// Runs the built CLI in temporary folders. Asynchronous, so that a server in the test's process can answer.
import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const CLI = join(__dirname, "..", "..", "dist", "cli", "main.mjs");

/** What every folder of HCL starts with. */
export const PROVIDER_HCL = `terraform {
  required_providers {
    evalform = { source = "terraform.local/evalform/evalform" }
  }
}
`;

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

export type Env = Record<string, string | undefined>;

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** A new folder that holds `files`, and is removed after the test file's last test. */
export function tempFolder(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "evalform-test-")));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}

/** The variables that point the CLI at a workspace from `startWorkspace`. */
export function envFor(workspace: { url: string; apiKey: string }): Env {
  return { MISTRAL_SERVER_URL: workspace.url, MISTRAL_API_KEY: workspace.apiKey };
}

/** Starts the CLI as the leader of its own process group, as a shell does. */
export function startCli(
  folder: string,
  args: string[],
  env: Env = {},
): { child: ChildProcessWithoutNullStreams; result: Promise<CliResult> } {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd: folder,
    env: { ...process.env, ...env },
    detached: true,
  });
  let stdout = "";
  let stderr = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
  const result = new Promise<CliResult>((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ code, stdout, stderr }));
  });
  return { child, result };
}

/** `await runCli(folder, ["plan"], envFor(workspace))` */
export function runCli(folder: string, args: string[], env: Env = {}): Promise<CliResult> {
  const { child, result } = startCli(folder, args, env);
  child.stdin.end();
  return result;
}
