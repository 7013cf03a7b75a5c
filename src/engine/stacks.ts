// The stacks of the current folder: those of a CDKTF app, or the folder's own HCL.
import { existsSync, readdirSync } from "node:fs";
import { isConfigFile } from "./plugin/files";
import { APP_FILE, type AppRun, type Stack } from "./stack";

/** All of them, in dependency order. Throws at once in a folder that is no project. */
export function findStacks(app: AppRun): Promise<Stack[]> {
  if (existsSync(APP_FILE)) return import("./app").then(({ synthesize }) => synthesize(app));
  const dir = process.cwd();
  if (readdirSync(dir).some(isConfigFile))
    return Promise.resolve([{ name: null, dir, dependencies: [], diagnostics: [] }]);
  throw new Error(`${dir} has no ${APP_FILE} and no .tf files. To start a project, run "evalform init".`);
}

/** No names means all. */
export async function selectStacks(stacks: Stack[], names: string[]): Promise<Stack[]> {
  if (stacks.length === 0)
    throw new Error(
      'The app has no stack. To delete the live evals of one that it had, run "evalform destroy NAME".',
    );
  const known = stacks.flatMap(({ name }) => name ?? []);
  const stranger = names.find((name) => !known.includes(name));
  if (stranger === undefined) return stacks.filter(({ name }) => names.length === 0 || names.includes(name!));
  if (known.length === 0)
    throw new Error(`There is no stack "${stranger}": only a CDKTF app has named stacks.`);
  const { didYouMean } = await import("../model/suggest");
  throw new Error(
    `There is no stack "${stranger}".${didYouMean(stranger, known)} The app has: ${known.join(", ")}.`,
  );
}
