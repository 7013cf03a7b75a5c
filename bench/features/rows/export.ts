// A workspace that was made by hand becomes code, and the code takes it over.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { putInStudio, stackOf } from "../inputs/stack";
import { count, type Group } from "../trial";

export const exporting: Group = {
  ways: ["cli", "app"],
  async run(trial) {
    const size = (trial.size = trial.resources);
    const stack = stackOf(trial.random, size);
    putInStudio(trial.workspace, stack);
    const command = trial.command("export", `--language=${trial.way === "app" ? "typescript" : "hcl"}`);
    const hasAll = (): boolean => readdirSync(join(trial.folder, "prompts")).length === stack.scorers.length;
    await trial.time("export", command, hasAll);
    // Without it the app finds this checkout's packages, and needs no install.
    rmSync(join(trial.folder, "package.json"), { force: true });
    await trial.time("export again", command, hasAll);
    await trial.time(
      "plan, all imported",
      trial.command("plan", "--format=json"),
      (it) => count(it, '"import"') === size,
    );
  },
};
