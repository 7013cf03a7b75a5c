import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { envFor, runCli, tempFolder, writeFiles } from "../../support/cli";
import { attach, liveEval, scorer, studioLiveEval, studioScorer, text } from "../../support/hcl";
import { hclProject, newWorkspace } from "../../support/project";

test("--chdir holds before and after the command's name", async () => {
  const { folder, workspace } = await hclProject(scorer("a"));
  const run = (...args: string[]) => runCli(dirname(folder), args, envFor(workspace));
  expect((await run("--chdir", basename(folder), "plan")).stdout).toContain("Plan: 1 create.");
  expect((await run("install-provider", `--chdir=${folder}`)).code).toBe(0);
  expect(statSync(join(folder, ".terraform.lock.hcl")).isFile()).toBe(true);
  expect(await run("status", "--chdir", join(folder, "nope"))).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Error: --chdir: .*nope/),
  });
});

test.each([
  ["plan --prices p.json", "--prices needs --spans, --since or --test."],
  ["plan --judge-model m", "--judge-model needs --test."],
  ["plan --no-cache", "--no-cache needs --test."],
  ["comment --no-test --min-agreement 0.9", "--min-agreement needs the tests that --no-test turns off."],
  ["preview --spans s --max-calls 5", "--max-calls needs --judge."],
  ["status --var a=b", "--var needs --managed."],
  ["init --language hcl --framework cdktn", "--framework needs --language typescript."],
])("`%s` is refused, since an option would do nothing", async (command, message) => {
  const { code, stderr } = await runCli(tempFolder(), command.split(" "));
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
});

test("status --managed leaves out the live evals of others", async () => {
  const project = await hclProject(scorer("a"), liveEval("ours", [attach("a")]));
  await project.apply();
  studioLiveEval(project.workspace, "theirs", studioScorer(project.workspace, "b"));
  const { live_evals } = JSON.parse(await project.ok("status --managed --format json"));
  expect(live_evals.map(({ name }) => name)).toEqual(["ours"]);
  const elsewhere = await project.run("status --managed", envFor(await newWorkspace()));
  expect(elsewhere).toMatchObject({ code: 1, stderr: expect.stringContaining("none of the live evals") });
});

test("status --managed hides sensitive values, and names what it does not find", async () => {
  const [project, other] = [await hclProject(), await newWorkspace()];
  const secret = (value: string) => `sensitive(${text(value)})`;
  project.write(
    `provider "evalform" {\nalias = "b"\nserver_url = "${other.url}"\n}`,
    scorer("a", {
      name: secret("Zebra judge"),
      output_spec: `{ type = "categorical", labels = ["fine", ${secret("zebra")}] }`,
    }),
    liveEval("ours", [attach("a")], {
      name: secret("Zebra bot"),
      selectors: `[{ filter = ${secret("a.b = 'zebra'")} }]`,
    }),
    liveEval("gone", [attach("a")]),
    scorer("b", { provider: "evalform.b" }),
    liveEval("there", [attach("b")], { provider: "evalform.b" }),
  );
  await project.apply();
  const { studio } = project.workspace;
  studio.deleteLiveEval(studio.liveEvals().find(({ name }) => name === "gone")!.id);
  const { code, stdout, stderr } = await project.run("status --managed --check --format json --html s.html");
  expect(stdout + stderr + readFileSync(join(project.folder, "s.html"), "utf8")).not.toMatch(/zebra/i);
  expect(JSON.parse(stdout)).toMatchObject({
    live_evals: [{ name: "(sensitive)" }],
    deleted: ["evalform_live_eval.gone"],
    notes: expect.arrayContaining([expect.stringMatching(/another workspace.*evalform_live_eval.there/)]),
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining("evalform_live_eval.gone was deleted")]);
});

test("a plan with --target says that it is partial, and never has the whole plan's digest", async () => {
  const project = await hclProject(scorer("a"));
  const whole = await project.plan();
  project.write(scorer("a"), scorer("b"));
  const target = "--target evalform_scorer.a";
  const markdown = await project.ok(`plan ${target} --strict --format markdown`);
  expect(markdown).toMatch(/^### ⚠️ Partial plan: 1 create.*\n\nThis plan is partial.*evalform_scorer\.a/);
  const [digest] = /[0-9a-f]{64}/.exec(markdown)!;
  expect([whole.partial, digest === whole.digest]).toEqual([null, false]);
  expect(await project.ok(`apply ${target} --expect ${digest}`)).toContain("This plan is partial");
  expect(project.workspace.studio.scorers().map(({ name }) => name)).toEqual(["a"]);
});

test("--engine-json has the engine's plan, and no secret, key or hash of a secret", async () => {
  const project = await hclProject();
  const { apiKey } = project.workspace;
  const code = (prompt: string) => [
    `provider "evalform" { api_key = "${apiKey}" }`,
    'variable "marked" {\nsensitive = true\ndefault = "HUSH-1"\n}',
    'variable "plain" { default = "HUSH-2" }',
    scorer("a", { prompt_template: prompt, description: "var.marked" }),
    liveEval("bot", [attach("a")]),
    'data "terraform_remote_state" "other" {\nbackend = "local"\nconfig = { path = "other" }\n}',
    'output "told" {\nvalue = var.marked\nsensitive = true\n}',
  ];
  const outputs = { token: { value: "HUSH-4", type: "string", sensitive: true } };
  writeFiles(project.folder, { other: JSON.stringify({ version: 4, outputs }) });
  project.write(...code('"HUSH-3 {{ transcript }}"'));
  await project.apply();
  const hash = /"config_hash": ?"(.+?)"/.exec(
    readFileSync(join(project.folder, "terraform.tfstate"), "utf8"),
  )![1];
  project.write(...code('sensitive("${var.plain} {{ transcript }}")'));
  await project.ok("plan --engine-json plan.json");

  const file = join(project.folder, "plan.json");
  const text = readFileSync(file, "utf8");
  for (const secret of ["HUSH", apiKey, hash]) expect(text).not.toContain(secret);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const after = { model: "mistral-small-latest", prompt_template: "(sensitive)" };
  expect(JSON.parse(text).resource_changes).toMatchObject([
    { address: "evalform_live_eval.bot", change: { after: { name: "bot" } } },
    { address: "evalform_scorer.a", change: { actions: ["update"], after } },
  ]);
});
