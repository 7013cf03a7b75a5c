// A stack of teams: a module from Git with for_each inside, called once for each team.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { appOf, HEADER, REQUIRED_PROVIDERS } from "../inputs/code";
import { MAPPING, stackOf } from "../inputs/stack";
import { count, type Group } from "../trial";

const MODULE = `${REQUIRED_PROVIDERS}
variable "team" {}
resource "evalform_scorer" "all" {
  for_each        = { for it in var.team.scorers : it.id => it }
  name            = each.value.name
  model           = each.value.model
  prompt_template = each.value.prompt
  output_spec     = each.value.output
}
resource "evalform_live_eval" "this" {
  name      = var.team.name
  selectors = [{ filter = var.team.filter }]
  definitions = [for it in evalform_scorer.all : { scorer = it.ref, mapping = ${JSON.stringify(MAPPING)} }]
}
`;

export const modules: Group = {
  ways: ["cli", "app", "engine"],
  async run(trial) {
    const size = (trial.size = trial.resources);
    const stack = stackOf(trial.random, size);
    trial.write({ "team/main.tf": MODULE });
    const commit =
      "git init -q && git add . && git -c user.name=bench -c user.email=bench@localhost commit -qm Add";
    execFileSync("sh", ["-c", commit], { cwd: join(trial.folder, "team") });
    const source = `git::file://${join(trial.folder, "team")}`;
    const teams = stack.liveEvals.map((team) => {
      const scorers = stack.scorers.filter(({ id }) => team.scorers.includes(id));
      trial.write({ [`teams/${team.id}.json`]: JSON.stringify({ ...team, scorers }) });
      return { id: team.id, file: join(trial.folder, "teams", `${team.id}.json`) };
    });
    const inApp = `for (const { id, file } of ${JSON.stringify(teams)})
  new TerraformHclModule(stack, id, { source: "${source}", variables: { team: Fn.jsondecode(Fn.file(file)) } });`;
    const inHcl = teams.map(
      ({ id, file }) => `module "${id}" {\nsource = "${source}"\nteam = jsondecode(file("${file}"))\n}`,
    );
    trial.write(trial.way === "app" ? appOf(stack, inApp) : { "main.tf": [HEADER, ...inHcl].join("\n") });

    await trial.install();
    const validate = trial.command("validate", ...(trial.isPlain ? [] : ["--strict"]));
    await trial.time("modules: validate", validate, (it) => /valid/i.test(it));
    if (!trial.isPlain) {
      const local = trial.command("plan", "--local", "--format=json");
      await trial.time("modules: plan --local", local, (it) => count(it, '"create"') === size);
    }
    const apply = trial.command("apply", "--auto-approve");
    await trial.time("modules: apply", apply, () => trial.workspace.writes().length === size);
    const plan = trial.command("plan", "--detailed-exitcode");
    await trial.time("modules: plan, no change", plan, (it) => /No changes/.test(it));
  },
};
