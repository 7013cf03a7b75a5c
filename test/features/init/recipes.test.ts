// Runs the commands of the GitLab CI recipe in docs/ci.md, in a folder that has evalform installed.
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

test("the recipe for GitLab CI plans, and then applies", async () => {
  const cwd = tempFolder({ "main.tf": PROVIDER_HCL + scorer("Tone") });
  mkdirSync(join(cwd, "node_modules", ".bin"), { recursive: true });
  symlinkSync(CLI, join(cwd, "node_modules", ".bin", "evalform"));
  const workspace = await startWorkspace();
  const env = { ...process.env, ...envFor(workspace) };
  const run = (lines: string[]) =>
    promisify(execFile)("bash", ["-eo", "pipefail", "-c", lines.join("\n")], { cwd, env });
  try {
    expect((await run(gitlab.plan.script)).stdout).toContain("Tone: create");
    expect(workspace.writes()).toEqual([]);
    await run(gitlab.apply.script);
    expect(workspace.studio.scorers()).toHaveLength(1);
  } finally {
    await workspace.close();
  }
});
