// Whatever an apply would do is in the plan and under its digest.
import { readChanges } from "../../../src/features/plan/read/changes";
import { envFor, writeFiles } from "../../support/cli";
import { attach, liveEval, prompted, sampled, scorer, studioScorer, text } from "../../support/hcl";
import { actionsOf, hclProject, newWorkspace } from "../../support/project";
import { relay } from "../../support/relay";

const PAIR = [scorer("s"), liveEval("l", [attach("s")])];
const V2 = "Judge: {{ transcript }}";

test("what no attribute can hold is named, left alone, and shown as lost by the write that drops it", async () => {
  const project = await hclProject(...PAIR);
  await project.apply();
  const untouched = () => project.workspace.writes().length === 2;
  const MISTRAL_SERVER_URL = await relay(project.workspace.url, (it) => {
    if (!untouched()) return;
    if (it.prompt_template) Object.assign(it, { params: { reasoning_effort: "high", seed: null } });
    const [judge] = it.pipeline_configs ?? [];
    const others = [
      { pipeline_kind: "moderation-v1", slug: "m" },
      { ...judge, slug: "j", scorer_slug: null },
    ];
    if (judge) Object.assign(it, { pipeline_configs: [judge, ...others] });
  });
  const plan = async () => JSON.parse(await project.ok("plan --format json", { MISTRAL_SERVER_URL }));
  const quiet = await plan();
  expect(quiet.changes).toEqual([]);
  expect(quiet.diagnostics.map(({ code }) => code)).toEqual(["unmanaged-setting", "unmanaged-setting"]);

  project.write(prompted("s", V2), PAIR[1]!);
  expect((await plan()).changes.map(({ drops }) => drops)).toEqual([
    ['params.reasoning_effort = "high"'],
    ["judge-v1 config j", "moderation-v1 config m"],
  ]);
  expect(await project.ok("plan --format markdown", { MISTRAL_SERVER_URL })).toMatch(
    /Check before you approve[^]*Drops from the live eval.*moderation-v1 config m/,
  );
});

test("a config that is switched off by itself is drift, which apply undoes", async () => {
  const project = await hclProject(...PAIR);
  await project.apply();
  project.workspace.clearLog();
  const MISTRAL_SERVER_URL = await relay(project.workspace.url, (it) => {
    if (it.pipeline_kind && project.workspace.writes().length === 0) Object.assign(it, { enabled: false });
  });
  expect(await project.ok("apply --auto-approve", { MISTRAL_SERVER_URL })).toMatch(
    /changed outside the code.*\n +switched off[^]*Applied: 1 update/,
  );
  expect(project.workspace.writes()).toMatchObject([{ body: { enabled: true, definitions: [{}] } }]);
});

test("ignore_changes keeps a config switched off, and no write switches it on beside the plan", async () => {
  const ignoring = (what: string, more = {}, second = sampled(5)) => [
    scorer("s"),
    scorer("t"),
    liveEval("l", [attach("s"), attach("t", second)], more).replace(
      /\}$/,
      `lifecycle { ignore_changes = [${what}] }\n}`,
    ),
  ];
  const project = await hclProject(...ignoring("definitions"));
  await project.apply();
  project.workspace.clearLog();
  const env = {
    MISTRAL_SERVER_URL: await relay(project.workspace.url, (it) => {
      if (String(it.scorer_slug).startsWith("s-")) Object.assign(it, { enabled: false });
    }),
  };
  project.write(...ignoring("definitions", { description: text("New") }));
  await project.ok("apply --auto-approve", env);
  expect(project.workspace.writes().map(({ body }) => body)).toEqual([{ description: "New" }]);
  project.write(...ignoring("definitions[0]", {}, sampled(6)));
  expect((await project.run("plan", env)).stderr).toMatch(/stale-ref.*would switch scorer "s" on again/);
});

test("a setting inside a selector or a sampling is lost only by a write of its own field, which names it", async () => {
  const code = (share: number, more = {}) => [
    scorer("s"),
    liveEval("l", [attach("s", sampled(share))], more),
  ];
  const project = await hclProject(...code(5));
  await project.apply();
  const MISTRAL_SERVER_URL = await relay(project.workspace.url, (it) => {
    if (it.percentage) Object.assign(it, { per_hour: 9 });
    if (it.source_kind) Object.assign(it, { region: "eu" });
  });
  const drops = async (blocks: string[]) => {
    project.write(...blocks);
    return JSON.parse(await project.ok("plan --format json", { MISTRAL_SERVER_URL })).changes[0].drops;
  };
  expect(await drops(code(6))).toEqual(["sampling.per_hour = 9"]);
  expect(await drops(code(5, { selectors: `[{ filter = "tenant = 'a'" }]` }))).toEqual([
    'selectors[0].region = "eu"',
  ]);
});

test("an output that stops being sensitive says so, under a digest of its own", () => {
  const read = (sensitive: boolean) =>
    readChanges({
      configuration: { root_module: { outputs: { o: { sensitive } } } },
      output_changes: {
        o: { actions: ["update"], before: "a", after: "b", before_sensitive: true, after_sensitive: true },
      },
    });
  expect(read(false).changes[0]!.fields).toContainEqual({
    field: "sensitive",
    before: "true",
    after: "false",
  });
  expect(read(false).content).not.toEqual(read(true).content);
});

test("a scorer that Studio attached twice is a change that needs approval", async () => {
  const project = await hclProject(...PAIR);
  const workspace = await newWorkspace({ readings: { repeatedScorer: "accepted" } });
  const env = { MISTRAL_SERVER_URL: workspace.url };
  await project.ok("apply --auto-approve", env);
  const { slug } = workspace.studio.scorers()[0]!;
  workspace.studio.updateLiveEval(workspace.studio.liveEvals()[0]!.id, { definitions: [{ slug }, { slug }] });
  workspace.clearLog();
  const { code, stdout } = await project.run("apply", env);
  expect(stdout).toMatch(/l: update.*\n +scorer +- s v1\n +results end/);
  expect([code, workspace.writes()]).toEqual([1, []]);
});

test("with two workspaces, each change says in which it is made", async () => {
  const project = await hclProject();
  const other = await newWorkspace();
  const code = (a: string, b: string) => [
    'provider "evalform" { alias = "one" }',
    `provider "evalform" {\nalias = "two"\nserver_url = "${other.url}"\n}`,
    scorer("a", { provider: `evalform.${a}` }),
    scorer("b", { provider: `evalform.${b}` }),
  ];
  project.write(...code("one", "two"));
  const first = await project.ok("plan --format markdown");
  project.write(...code("two", "one"));
  const second = await project.ok("plan --format markdown");
  for (const part of [/Digest: .*/, /\*\*a\*\* \(scorer\) in Local workspace .*?\|/])
    expect(part.exec(first)![0]).not.toBe(part.exec(second)![0]);
});

test("provisioners and outputs are shown, and the digest follows their code and values", async () => {
  const project = await hclProject();
  const provisioned = (body: string) =>
    scorer("s").replace(/\}$/, `provisioner "local-exec" {\n${body}\n}\n}`);
  const plans = [];
  for (const blocks of [
    [scorer("s")],
    [provisioned('command = "echo ${local.word}"'), 'locals { word = "one" }'],
    [provisioned('command = "echo ${local.word}"'), 'locals { word = "two" }'],
    [provisioned('command = "true ${local.word}"'), 'locals { word = "two" }'],
    [scorer("s"), 'output "o" { value = 1 }'],
    [scorer("s"), 'output "o" { value = 2 }'],
  ]) {
    project.write(...blocks);
    plans.push(await project.plan());
  }
  expect(new Set(plans.map(({ digest }) => digest)).size).toBe(plans.length);
  expect(plans[1].changes[0]).toMatchObject({ actions: ["create", "provision"] });
  expect(plans[1].changes[0].fields.at(-1).after).toContain('command = "echo ${local.word}"');
  expect(plans[5].outputs).toMatchObject([{ address: "output.o", fields: [{ before: null, after: "2" }] }]);
});

test("a provisioner in a module that runs on delete is shown then, and only then", async () => {
  const project = await hclProject('module "m" {\nsource = "./m"\ncount = 1\n}');
  const block =
    'resource "terraform_data" "x" {\nprovisioner "local-exec" {\nwhen = destroy\ncommand = "true"\n}\n}\n';
  writeFiles(project.folder, { "m/main.tf": block });
  expect(await project.apply()).not.toContain("provisioner");
  project.write('module "m" {\nsource = "./m"\ncount = 0\n}');
  expect(actionsOf(await project.plan())).toEqual({
    "module.m[0].terraform_data.x": ["delete", "provision"],
  });
});

test("what a later engine may plan is a change, and is digested without being shown", () => {
  const read = (value: string) =>
    readChanges({
      later_feature: [value],
      empty_feature: [],
      resource_changes: [
        { address: "a.b", mode: "managed", type: "a", change: { actions: ["merge"], before: {}, after: {} } },
      ],
    });
  expect(actionsOf(read("one"))).toEqual({ later_feature: ["unknown"], "a.b": ["unknown"] });
  expect(read("one").changes).toEqual(read("two").changes);
  expect(read("one").content).not.toEqual(read("two").content);
});

test("the digest covers the text around a secret, and no output shows the hash of a secret prompt", async () => {
  const project = await hclProject();
  const plan = (operator: string) => {
    project.write(
      'variable "secret" { sensitive = true }',
      scorer("s", { prompt_template: '"${var.secret} {{ transcript }}"' }),
      liveEval("l", [attach("s", sampled(5))], {
        selectors: `[{ filter = "tenant ${operator} '\${var.secret}'" }]`,
      }),
      'output "hash" { value = evalform_scorer.s.config_hash }',
    );
    return project.plan("--var secret=acme");
  };
  const [equal, unequal] = [await plan("="), await plan("!=")];
  expect(equal.digest).not.toBe(unequal.digest);
  expect(equal.outputs[0].fields[0].after).toBe("(sensitive)");
});

test("a plan that was saved while whoami failed applies with its own key, and with no other", async () => {
  const project = await hclProject(scorer("s", { description: text("Saved") }));
  const saveBlind = (workspace) => (
    workspace.inject({ path: "whoami", status: 403 }),
    project.ok("plan --out saved")
  );
  await saveBlind(project.workspace);
  const port = Number(new URL(project.workspace.url).port);
  await project.workspace.close();
  const theirs = await newWorkspace({ port, apiKey: "theirs" });
  expect((await project.run("apply saved", envFor(theirs))).stderr).toContain("wrong-workspace");
  expect(theirs.writes()).toEqual([]);
  await theirs.close();
  await saveBlind(await newWorkspace({ port }));
  expect(await project.ok("apply saved")).toContain("Applied: 1 create");
});

test("a delete shows and digests the live eval as Studio left it", async () => {
  const project = await hclProject(...PAIR);
  await project.apply();
  project.write(PAIR[0]!);
  const plan = async () => JSON.parse(await project.ok("plan --format json"));
  const untouched = await plan();
  const [{ id }] = project.workspace.studio.liveEvals();
  const definitions = [{ slug: studioScorer(project.workspace, "theirs") }];
  project.workspace.studio.updateLiveEval(id, { definitions });
  const edited = await plan();
  expect(edited.changes).toMatchObject([{ actions: ["delete"], ended_series: [{ scorer: "theirs" }] }]);
  expect(edited.digest).not.toBe(untouched.digest);
});

test("types of sampling and output that we do not know stop no pause, and are not sent back", async () => {
  const project = await hclProject(...PAIR);
  await project.apply();
  project.workspace.clearLog();
  const MISTRAL_SERVER_URL = await relay(project.workspace.url, (it) => {
    if (it.type === "boolean" || it.type === "numeric") Object.assign(it, { type: "rubric" });
    if (it.pipeline_kind) Object.assign(it, { sampling: { type: "tail", slowest: 5 } });
  });
  const ignoring = (block: string) => block.replace(/\}$/, "lifecycle { ignore_changes = [output_spec] }\n}");
  const paused = liveEval("l", [attach("s")], { enabled: false });
  project.write(ignoring(PAIR[0]!), paused);
  expect(await project.ok("apply --auto-approve", { MISTRAL_SERVER_URL })).toMatch(/sampling = .*tail/);
  expect(project.workspace.writes().map(({ body }) => body)).toEqual([{ enabled: false }]);

  project.write(ignoring(prompted("s", V2)), paused);
  await expect(project.ok("plan", { MISTRAL_SERVER_URL })).rejects.toThrow("invalid-value");
  project.write(PAIR[0]!, paused);
  expect(await project.ok("plan", { MISTRAL_SERVER_URL })).toMatch(/output +rubric → /);
});
