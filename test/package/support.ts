import { exec } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { packageRoot } from "../../src/engine/plugin/identity";
import { tempFolder, type Env } from "../support/cli";

/** Runs shell commands, which must all succeed, and gives their stdout. */
export async function sh(cwd: string, script: string, env: Env = {}): Promise<string> {
  try {
    return (await promisify(exec)(`set -e\n${script}`, { cwd, env: { ...process.env, ...env } })).stdout;
  } catch (error) {
    throw new Error(`${(error as Error).message}\n${(error as { stdout: string }).stdout}`);
  }
}

/** Each file's text, by its path below `folder`. */
export function filesIn(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
}

/** What a script of scripts/generate writes today. */
export async function generated(script: string): Promise<Record<string, string>> {
  const folder = tempFolder();
  await sh(packageRoot(), `node --import tsx scripts/generate/${script}.ts "$OUT"`, { OUT: folder });
  return filesIn(folder);
}
