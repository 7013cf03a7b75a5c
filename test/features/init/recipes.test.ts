// Runs the commands of the GitLab CI and Atlantis recipes in docs/ci.md, in a folder that has evalform installed.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { parse } from "yaml";
import { startWorkspace } from "../../../src/workspace";
import { CLI, envFor, PROVIDER_HCL, tempFolder } from "../../support/cli";
import { scorer } from "../../support/hcl";

const page = readFileSync(join(__dirname, "..", "..", "..", "docs", "ci.md"), "utf8");
const recipe = (title: string) => parse(/```yaml\n(.*?)```/s.exec(page.split(`\n## ${title}\n`)[1])![1]);

const gitlab = recipe("GitLab CI");
const atlantis = recipe("Atlantis").workflows.evalform;
const runs = (stage: { steps: { run: string }[] }) =>
  stage.steps.map(({ run }) => run).filter((run) => run !== "npm ci");

test.each([
  ["GitLab CI", gitlab.plan.script, gitlab.apply.script],
  ["Atlantis", runs(atlantis.plan), runs(atlantis.apply)],
])("the recipe for %s plans, and then applies", async (_, plan, apply) => {
  const cwd = tempFolder({ "main.tf": PROVIDER_HCL + scorer("Tone") });
  mkdirSync(join(cwd, "node_modules", ".bin"), { recursive: true });
  symlinkSync(CLI, join(cwd, "node_modules", ".bin", "evalform"));
  const workspace = await startWorkspace();
  const env = { ...process.env, ...envFor(workspace), PLANFILE: join(cwd, "default.tfplan") };
  const run = (lines: string[]) =>
    promisify(execFile)("bash", ["-eo", "pipefail", "-c", lines.join("\n")], { cwd, env });
  try {
    expect((await run(plan)).stdout).toContain("Tone: create");
    expect(workspace.writes()).toEqual([]);
    await run(apply);
    expect(workspace.studio.scorers()).toHaveLength(1);
  } finally {
    await workspace.close();
  }
});
