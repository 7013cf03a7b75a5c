import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startWorkspace, type Workspace } from "../../../src/workspace";
import { envFor, runCli } from "../../support/cli";

const open: Workspace[] = [];
afterEach(() => Promise.all(open.splice(0).map((workspace) => workspace.close())));

/** Closed after the test. It takes any model, as if that had been retired since. */
export async function newWorkspace(): Promise<Workspace> {
  open.push(await startWorkspace({ readings: { unknownModel: "accepted" } }));
  return open.at(-1);
}

/** Gives the output of a command that must succeed. */
export async function evalform(folder: string, workspace: Workspace, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runCli(folder, args, envFor(workspace));
  if (code !== 0)
    throw new Error(
      `evalform ${args.join(" ")} gave ${code}:\n${stdout.slice(0, 5000)}\n${stderr.slice(-5000)}`,
    );
  return stdout;
}

export const read = (folder: string, path: string): string => readFileSync(join(folder, path), "utf8");

export function filesOf(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name).slice(folder.length + 1));
  return Object.fromEntries(paths.map((path) => [path, read(folder, path)]));
}

/** Applies, which must send no write and leave nothing to do or to warn of. */
export async function adopt(folder: string, workspace: Workspace, ...flags: string[]): Promise<void> {
  await evalform(folder, workspace, "apply", "--auto-approve", "--state-persists", ...flags);
  expect(workspace.writes()).toEqual([]);
  const plan = await evalform(folder, workspace, "plan", "--format", "json", "--detailed-exitcode", ...flags);
  expect(JSON.parse(plan)).toMatchObject({ changes: [], diagnostics: [] });
}

export function managed(folder: string, stateFile: string): string[] {
  const { resources } = JSON.parse(read(folder, stateFile));
  return resources
    .filter(({ mode }) => mode === "managed")
    .map(({ instances }) => instances[0].attributes.id);
}
