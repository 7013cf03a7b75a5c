// Runs the steps of docs/atlantis.md as Atlantis does: each in a shell of its own, without CI set.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { packageRoot } from "../../src/engine/plugin/identity";
import { installProvider } from "../../src/engine/plugin/install";
import { sh } from "../package/support";
import { scorer } from "../support/hcl";
import { startPostgres } from "../support/postgres";
import { ENGINE, newStack, type Stack } from "../support/stack";

const page = readFileSync(join(packageRoot(), "docs/atlantis.md"), "utf8");
const workflow = parse(/```yaml\n(.*?)```/s.exec(page)![1]).workflows.evalform;

async function stage(name: string, stack: Stack, WORKSPACE: string): Promise<string> {
  installProvider(stack.folder);
  const env = { ...stack.env, WORKSPACE, PLANFILE: join(stack.folder, `${WORKSPACE}.tfplan`) };
  let output = "";
  for (const { run } of workflow[name].steps)
    output += await sh(stack.folder, run.replace(/(?<![./])\bterraform /g, `${ENGINE} `), env);
  return output;
}

test.each([
  ["no backend", ""],
  ["the local backend", 'terraform {\n  backend "local" {}\n}'],
])("a project with %s gets no plan to apply", async (_, backend) => {
  const stack = (await newStack()).write(backend, scorer("Tone"));
  await expect(stage("plan", stack, "default")).rejects.toThrow(/^This project keeps its state in a local/m);
  expect(existsSync(join(stack.folder, "default.tfplan"))).toBe(false);
});

test("each workspace plans, and then applies into a state of its own", async () => {
  const postgres = await startPostgres();
  try {
    for (const name of ["staging", "default"]) {
      const stack = (await newStack()).write('terraform {\n  backend "pg" {}\n}', scorer(`in_${name}`));
      stack.env.PG_CONN_STR = postgres.url;
      expect(await stage("plan", stack, name)).toContain("1 to add, 0 to change, 0 to destroy");
      expect(stack.writes()).toEqual([]);
      await stage("apply", stack, name);
      const state = postgres.query(`SELECT data FROM terraform_remote_state.states WHERE name = '${name}'`);
      expect(state).toContain(`in_${name}`);
    }
  } finally {
    postgres.stop();
  }
});
