// Modules from Git and from registries, under validate and --local.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PROVIDER_HCL, tempFolder, writeFiles } from "../support/cli";
import { dataScorer, scorer } from "../support/hcl";
import { hclProject } from "../support/project";
import { ENGINE } from "../support/stack";

/** Gives the source of a repository whose `judge` folder calls the one beside it. */
function repository(prompt: string, url = "http://127.0.0.1:9") {
  const folder = tempFolder({
    "judge/main.tf": `module "inner" { source = "../inner" }
data "terraform_remote_state" "x" {\nbackend = "http"\nconfig = { address = "${url}" }\n}`,
    "inner/main.tf": PROVIDER_HCL + scorer("a", { prompt_template: 'file("${path.module}/a.j2")' }),
    "inner/a.j2": prompt,
  });
  const commit = "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a";
  execFileSync("sh", ["-c", commit], { cwd: folder });
  return { folder, call: `module "m" { source = "git::file://${folder}//judge" }` };
}

test("validate finds an error in a module from Git, and leaves the folder as it was", async () => {
  const project = await hclProject(repository("{{ transcript").call);
  const { code, stdout } = await project.run("validate");
  expect(code).toBe(1);
  expect(stdout).toContain("module.m.module.inner.evalform_scorer.a, .terraform/modules/m/inner/main.tf:");
  expect(readdirSync(project.folder)).toEqual(["main.tf"]);
});

test("--local applies a module from Git through a saved plan, and keeps it from remote state", async () => {
  const project = await hclProject();
  const { folder, call } = repository("From Git: {{ transcript }}", project.workspace.url);
  project.write(call);
  expect(await project.ok("plan --local --out saved")).toContain("+ From Git:");
  rmSync(folder, { recursive: true });
  expect(await project.ok("apply saved")).toContain("Applied: 1 create.");
  expect(project.workspace.requests).toEqual([]);
});

test("modules that the engine has installed need no download, and stay as they are", async () => {
  const { folder, call } = repository("{{ transcript");
  const project = await hclProject(call);
  execFileSync(ENGINE, ["get"], { cwd: project.folder, stdio: "ignore" });
  rmSync(folder, { recursive: true });
  const installed = () =>
    ["modules.json", "m/judge/main.tf"].map((it) =>
      readFileSync(join(project.folder, ".terraform/modules", it), "utf8"),
    );
  const before = installed();
  expect((await project.run("validate")).stdout).toContain("module.m.module.inner.evalform_scorer.a");
  expect(installed()).toEqual(before);
});

test("an installed module does not stand in for another ref that cannot be got", async () => {
  const { call } = repository("{{ transcript }}");
  const project = await hclProject(call);
  execFileSync(ENGINE, ["get"], { cwd: project.folder, stdio: "ignore" });
  project.write(call.replace("//judge", "//judge?ref=missing"));
  expect(await project.run("validate --strict")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/could not get\.\s+module\.m\n/),
  });
});

test("a module from a registry is read at its installed version", async () => {
  const source = "127.0.0.1:9/acme/judge/evalform";
  const project = await hclProject(`module "m" {\nsource = "${source}"\nversion = "~> 1.0"\n}`);
  const Modules = [{ Key: "m", Source: source, Version: "1.2.0", Dir: ".terraform/modules/m" }];
  writeFiles(project.folder, {
    ".terraform/modules/modules.json": JSON.stringify({ Modules }),
    ".terraform/modules/m/main.tf": PROVIDER_HCL + scorer("a"),
  });
  expect(await project.ok("validate --strict")).toContain("Valid.");
});

test("what stays unchecked fails --strict, and takes a few lines", async () => {
  const many = Array.from(
    { length: 30 },
    (_, it) => `resource "cloudy_bucket" "b${it}" {}\n${dataScorer(`d${it}`)}`,
  );
  const project = await hclProject('module "m" { source = "git::file:///nowhere?token=secret" }', ...many);
  const { code, stdout } = await project.run("validate --strict");
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /and 25 more[^]*Not checked:[^]*module\.m\n.*Failed to download[^]*Not valid: some of it was not checked/,
  );
  expect(stdout).not.toContain("secret");
  expect(stdout.split("\n").length).toBeLessThan(18);
});
