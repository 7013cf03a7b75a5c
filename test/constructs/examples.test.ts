import { execFileSync, execSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { app } from "../../cdktf.json";
import { configHash } from "../../src/model/scorer/hash";
import { packageRoot } from "../../src/engine/plugin/identity";
import type { Workspace } from "../../src/workspace";
import { tempFolder } from "../support/cli";
import { studioScorer } from "../support/hcl";
import { newStack } from "../support/stack";
import { codeBlocks, engineIn, linkPackages } from "./support";

const EXAMPLES = join(packageRoot(), "examples");

/** All that the code decides, without the slugs and ids that the server makes up. */
function contentOf({ studio }: Workspace) {
  const byName = <T extends { name: string }>(all: T[], part: (one: T) => object) =>
    Object.fromEntries(all.map((one) => [one.name, part(one)]));
  return {
    scorers: byName(studio.scorers(), ({ description, latest_version }) => [
      description,
      configHash(latest_version.config),
    ]),
    liveEvals: byName(studio.liveEvals(), ({ description, enabled, selectors, pipeline_configs }) => [
      { description, enabled, selectors },
      pipeline_configs.map(({ definition, sampling }) => ({ definition, sampling })),
    ]),
  };
}

test("the app and its HCL twin make the same workspace, with no warning", async () => {
  const hcl = await newStack();
  cpSync(join(EXAMPLES, "hcl"), hcl.folder, {
    recursive: true,
    filter: (path) => !/terraform\.|\.(terra|eval)form/.test(path.slice(EXAMPLES.length)),
  });

  const folder = tempFolder();
  cpSync(join(EXAMPLES, "cdktf"), join(folder, "examples", "cdktf"), { recursive: true });
  linkPackages(folder);
  execSync(app, { cwd: folder });
  const cdktf = await engineIn(join(folder, "cdktf.out"), (await newStack()).workspace, "support");

  for (const engine of [hcl, cdktf]) {
    expect(await engine.apply()).toMatchObject({ code: 0, findings: [] });
    await engine.isSettled();
  }
  const content = contentOf(cdktf.workspace);
  expect(Object.keys(content.scorers)).toHaveLength(3);
  expect(Object.keys(content.liveEvals)).toHaveLength(2);
  expect(contentOf(hcl.workspace)).toEqual(content);
});

test("the examples of the resource pages apply", async () => {
  const stack = await newStack();
  cpSync(join(EXAMPLES, "resources"), stack.folder, { recursive: true });
  expect(await stack.apply()).toMatchObject({ code: 0, findings: [] });
  expect(stack.workspace.studio.liveEvals()[0].pipeline_configs).toHaveLength(2);
});

test.each([
  ["cdktf", "evalform"],
  ["cdktn", "evalform/cdktn"],
])("the app of docs/constructs.md applies with %s", async (framework, entryPoint) => {
  const code = `${codeBlocks("constructs.md", "ts").join("")}app.synth();`;
  const folder = tempFolder({
    "main.ts": code.replace('"cdktf"', `"${framework}"`).replace('"evalform"', `"${entryPoint}"`),
  });
  cpSync(join(EXAMPLES, "cdktf", "prompts"), join(folder, "prompts"), { recursive: true });
  linkPackages(folder);
  // With no engine on PATH, which CDKTF's own imports and moves would ask for its version.
  execFileSync(process.execPath, ["--require", "sucrase/register/ts", "main.ts"], { cwd: folder, env: {} });

  const { workspace } = await newStack();
  studioScorer(workspace, "Tone");
  for (const name of ["support", "sales"]) {
    const engine = await engineIn(join(folder, "cdktf.out"), workspace, name);
    engine.env.TF_VAR_staging_key = workspace.apiKey;
    expect((await engine.apply()).errors).toEqual([]);
  }
  expect(
    workspace.studio
      .scorers()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["Brevity", "Refund accuracy", "Tone"]);
  expect(workspace.studio.liveEvals().map(({ name }) => name)).toEqual(["Refund bot", "Sales chat"]);
});
