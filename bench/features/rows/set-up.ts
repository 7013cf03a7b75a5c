// What is done once: a new repository, and the provider's installation.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CLI } from "../../measure";
import { times } from "../inputs/random";
import { stackOf } from "../inputs/stack";
import { ENGINE, type Group, type Trial } from "../trial";

async function init(trial: Trial): Promise<void> {
  const names = times(2 * trial.scale, () => trial.random.name());
  trial.size = `${names.length} environments`;
  await trial.prepare(["git", "init", "--quiet"]);
  const language = `--language=${trial.way === "app" ? "typescript" : "hcl"}`;
  const command = trial.command("init", language, "--backend=pg", `--environments=${names.join()}`);
  await trial.time("init --environments", command, () => {
    const folder = join(trial.folder, ".github", "workflows");
    const workflows = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"));
    return names.every((name) => workflows.join().includes(name));
  });
}

async function install(trial: Trial): Promise<void> {
  trial.writeCode(stackOf(trial.random, (trial.size = trial.resources)));
  const env = { ...trial.env, HOME: join(trial.folder, "home") };
  const isThere = (): boolean => existsSync(join(env.HOME, ".terraform.d", "plugins"));
  await trial.time("install-provider --global", [...CLI, "install-provider", "--global"], isThere, { env });
  await trial.time(
    "the engine's init after it",
    [ENGINE, "init"],
    (it) => /successfully initialized/.test(it),
    { env },
  );
}

export const setUp: Group = {
  ways: ["cli", "app", "engine"],
  run: (trial) => (trial.isPlain ? install(trial) : init(trial)),
};
