// Where the current folder stands in its Git repository.
import { execFile } from "node:child_process";

/** Null outside a repository. */
function revParse(...args: string[]): Promise<string | null> {
  return new Promise((resolve) =>
    execFile("git", ["rev-parse", ...args], (error, stdout) => resolve(error ? null : stdout.trim())),
  );
}

export function currentCommit(): Promise<string | null> {
  return revParse("--verify", "HEAD");
}

/** Empty at the top. */
export async function pathInRepository(): Promise<string> {
  const path = await revParse("--show-prefix");
  if (path === null) throw new Error(`${process.cwd()} is not in a Git repository.`);
  return path;
}
