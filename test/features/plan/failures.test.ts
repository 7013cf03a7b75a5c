import { spawnSync } from "node:child_process";
import { findEngine } from "../../../src/engine/binary";
import { runCli, tempFolder, writeFiles, type CliResult } from "../../support/cli";
import { scorer, text } from "../../support/hcl";
import { appProject, hclProject } from "../../support/project";

function expectOneError({ code, stdout, stderr }: CliResult, message: RegExp): void {
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr.match(/^Error\b/gm)).toHaveLength(1);
  expect(stderr).not.toMatch(/^\s+at .*:\d+/m);
}

describe("one clear message, and exit 1", () => {
  test.each([
    ["no key", { MISTRAL_API_KEY: undefined }, /no API key/],
    ["a wrong key", { MISTRAL_API_KEY: "not-the-key" }, /401/],
    ["an unreachable server", { MISTRAL_SERVER_URL: "http://127.0.0.1:9" }, /could not reach the server/],
    ["no engine", { PATH: "/nowhere", EVALFORM_ENGINE: undefined }, /Neither terraform nor tofu.*Install/],
    ["another engine", { EVALFORM_ENGINE: "terrafrom" }, /"terrafrom" was not found/],
  ])("%s", async (_, env, message) => {
    const project = await hclProject(scorer("a"), scorer("b"));
    expectOneError(await project.run("plan", env), message);
  });

  test("no key, in several stacks", async () => {
    const project = await appProject('judge(stack("one"), "a"); judge(stack("two"), "b");');
    expectOneError(await project.run("apply", { MISTRAL_API_KEY: undefined }), /no API key/);
  });

  test("a new backend, while the state is still in a file", async () => {
    const project = await hclProject(scorer("a"));
    await project.apply();
    project.write(scorer("a"), 'terraform {\n backend "local" { path = "other.tfstate" }\n}');
    expectOneError(await project.run("plan"), /-migrate-state.*install-provider/);
  });

  test("an app whose packages are not installed", async () => {
    const project = await appProject('require("not-installed");');
    expectOneError(await project.run("plan"), /not-installed[^]*run npm install/);
  });

  test("a broken app", async () => {
    const project = await appProject('stack("one");\nnull.oops;');
    expectOneError(await project.run("plan"), /The app failed[^]*reading 'oops'[^]*main\.js:\d+/);
    expect((await project.plan()).diagnostics).toMatchObject([{ message: "The app failed (node main.js)." }]);

    project.writeApp('judge(stack("one"), "a", "{% for x in y %}{% endfor %}");');
    expectOneError(await project.run("apply"), /one\/a/);
    expect(JSON.parse((await project.run("validate --format json")).stdout).diagnostics).toMatchObject([
      {
        severity: "error",
        code: expect.stringContaining("-"),
        address: "one/a",
        detail: expect.stringContaining("^"),
      },
    ]);
    writeFiles(project.folder, { "main.js": "" });
    expectOneError(await project.run("plan"), /must call app\.synth\(\)/);
    writeFiles(project.folder, { "cdktf.json": "{" });
    expectOneError(await project.run("plan"), /cdktf\.json could not be read/);
  });

  test("a folder that is no project, and a provider without a source", async () => {
    expectOneError(await runCli(tempFolder(), ["plan", "--local"]), /has no cdktf\.json and no \.tf files/);
    expectOneError(await runCli(tempFolder({ "main.tf": scorer("a") }), ["plan"]), /required_providers/);
  });

  test("the engine's own error comes whole, with its line", async () => {
    const project = await hclProject(scorer("a", { model: "var.nope" }));
    expectOneError(
      await project.run("plan"),
      /undeclared input variable[^]*main\.tf:9:9\n.*model = var\.nope\n.* \^{8}\n.*"nope"/,
    );
  });

  test("a line that holds a key is not quoted", async () => {
    const project = await hclProject(
      `provider "evalform" { api_key = ${text("wrong-secret")} }`,
      scorer("a"),
    );
    const result = await project.run("plan --format json");
    expect(result.code).toBe(1);
    expect(result.stdout + result.stderr).not.toContain("wrong-secret");
  });
});

test("install-provider readies a folder for the plain engine, which then shares it with the CLI", async () => {
  const project = await hclProject('terraform {\nbackend "local" { path = "kept.tfstate" }\n}', scorer("a"));
  await project.ok("install-provider");
  await project.apply();
  const engine = (...args: string[]) =>
    spawnSync(findEngine(process.env.EVALFORM_ENGINE), args, { cwd: project.folder, env: process.env });
  expect(engine("init", "-lockfile=readonly").status).toBe(0);
  expect(engine("validate").status).toBe(0);
  expect(await project.ok("plan")).toContain("No changes.");
});
