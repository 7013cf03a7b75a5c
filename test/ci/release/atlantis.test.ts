// Runs the steps of docs/atlantis.md as Atlantis does: each in a shell of its own, with no Node and without CI set.
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { packageRoot } from "../../../src/engine/plugin/identity";
import { sh } from "../../package/support";
import { tempFolder } from "../../support/cli";
import { scorer } from "../../support/hcl";
import { startPostgres } from "../../support/postgres";
import { newStack, type Stack } from "../../support/stack";
import { ENGINES, machine, RELEASE } from "./support";

const page = readFileSync(join(packageRoot(), "docs/atlantis.md"), "utf8");
const workflow = parse(/```yaml\n(.*?)```/s.exec(page)![1]).workflows.evalform;

// Atlantis gives all projects one plugin cache.
const server = { ...machine(), TF_PLUGIN_CACHE_DIR: tempFolder() };
cpSync(join(RELEASE, "mirror"), join(server.HOME, ".terraform.d/plugins"), { recursive: true });

async function stage(name: string, stack: Stack, WORKSPACE: string, engine = "terraform"): Promise<string> {
  const env = { ...stack.env, ...server, WORKSPACE, PLANFILE: join(stack.folder, `${WORKSPACE}.tfplan`) };
  let output = "";
  for (const { run } of workflow[name].steps)
    output += await sh(stack.folder, run.replace(/(?<![./])\bterraform /g, `${engine} `), env);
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

test.each(ENGINES)(
  "with %s, each workspace plans, and then applies into a state of its own",
  async (engine) => {
    const postgres = await startPostgres();
    try {
      for (const name of ["staging", "default"]) {
        const stack = (await newStack()).write('terraform {\n  backend "pg" {}\n}', scorer(`in_${name}`));
        stack.env.PG_CONN_STR = postgres.url;
        expect(await stage("plan", stack, name, engine)).toContain("1 to add, 0 to change, 0 to destroy");
        expect(stack.writes()).toEqual([]);
        await stage("apply", stack, name, engine);
        const state = postgres.query(`SELECT data FROM terraform_remote_state.states WHERE name = '${name}'`);
        expect(state).toContain(`in_${name}`);
      }
    } finally {
      postgres.stop();
    }
  },
);
