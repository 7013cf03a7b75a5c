// Terraform's actions, with the local provider that .ci/run installs beside a Terraform that has them.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../support/cli";
import { scorer } from "../support/hcl";
import { hclProject } from "../support/project";

const TOOLS = process.env.EVALFORM_CI_TOOLS ?? join(__dirname, "..", "..", ".tools", "ci");

test("an action that is added or edited after the review is shown, and does not run under the old digest", async () => {
  const project = await hclProject(scorer("s"));
  writeFiles(project.folder, {
    rc: `provider_installation {\nfilesystem_mirror { path = "${TOOLS}/plugins" }\n}\n`,
  });
  const env = {
    EVALFORM_ENGINE: join(TOOLS, "bin", "terraform"),
    TF_CLI_CONFIG_FILE: join(project.folder, "rc"),
    HTTPS_PROXY: "http://127.0.0.1:9",
  };
  const plan = async () => JSON.parse(await project.ok("plan --format json", env));
  const touching = (file: string) => [
    `action "local_command" "touch" {\nconfig {\ncommand = "touch"\narguments = ["${file}"]\n}\n}`,
    scorer("s").replace(
      /\}$/,
      "lifecycle {\naction_trigger {\nevents = [after_create]\nactions = [action.local_command.touch]\n}\n}\n}",
    ),
  ];
  const plain = await plan();
  project.write(...touching("one"));
  const reviewed = await plan();
  expect(reviewed.changes[1]).toMatchObject({ address: "action.local_command.touch", actions: ["invoke"] });
  expect(reviewed.changes[1].fields).toContainEqual({
    field: "config.arguments[0]",
    before: null,
    after: '"one"',
  });

  project.write(...touching("two"));
  for (const { digest } of [plain, reviewed])
    expect((await project.run(`apply --expect ${digest}`, env)).code).toBe(1);
  project.write(...touching("one"));
  await project.ok(`apply --expect ${reviewed.digest}`, env);
  expect(["one", "two"].map((name) => existsSync(join(project.folder, name)))).toEqual([true, false]);
});
