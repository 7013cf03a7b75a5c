import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { runCli, tempFolder, writeFiles } from "../../support/cli";
import { filesIn } from "../../package/support";

const MANIFEST = JSON.stringify({ devDependencies: { evalform: "https://files.example/evalform.tgz" } });

function newRepository() {
  const top = tempFolder();
  execFileSync("git", ["init", "--quiet"], { cwd: top });
  const init = (folder: string) => {
    writeFiles(top, { [`${folder}/package.json`]: MANIFEST });
    return runCli(join(top, folder), ["init", "--language=hcl", "--backend=pg"]);
  };
  return { top, init };
}

test("each folder gets workflows at the top of the repository, and a state of its own", async () => {
  const { top, init } = newRepository();
  const folders = [".", "team/a", "team-a", "判定"];
  for (const folder of folders) expect(await init(folder)).toMatchObject({ code: 0 });

  const workflows = filesIn(join(top, ".github/workflows"));
  expect(Object.keys(workflows)).toHaveLength(3 * folders.length);
  expect(workflows["evalform-team-a-plan.yml"]).toContain("uses: ./team/a/node_modules/evalform");
  const schemas = folders.map(
    (folder) => /schema_name = "(\w+)"/.exec(filesIn(join(top, folder))["main.tf"])![1],
  );
  expect(new Set(schemas).size).toBe(folders.length);

  for (const folder of ["team/a", "team-a"]) expect((await init(folder)).stdout).not.toContain("wrote");
});

test("a member of npm workspaces finds the action wherever npm puts it", async () => {
  const { top, init } = newRepository();
  writeFiles(top, { "package.json": '{"workspaces":["teams/*"]}', "node_modules/evalform/action.yml": "" });
  await init("teams/a");
  const workflow = filesIn(join(top, ".github/workflows"))["evalform-teams-a-plan.yml"];
  const [link, action] = parse(workflow).jobs.validate.steps.slice(-2);
  const env = { PATH: process.env.PATH };
  execFileSync("sh", ["-ec", link.run.replace(/^npm ci .*/, "")], {
    cwd: join(top, link["working-directory"]),
    env,
  });
  expect(existsSync(join(top, action.uses, "action.yml"))).toBe(true);
});

test("a folder whose name a workflow would evaluate gets nothing", async () => {
  const { top, init } = newRepository();
  expect(await init("${{ 1 }}")).toMatchObject({ code: 1, stderr: expect.stringContaining('holds "$"') });
  expect(Object.keys(filesIn(top)).filter((path) => !path.startsWith(".git/"))).toHaveLength(1);
});
