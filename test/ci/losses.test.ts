// The slower ways to lose a live eval or a state, and the steps of docs/recovery.md.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { envFor, PROVIDER_HCL, startCli, tempFolder, writeFiles } from "../support/cli";
import { attach, dataScorer, importing, liveEval, scorer, text } from "../support/hcl";
import { startHttpState } from "../support/http-state";
import { actionsOf, appProject, hclProject, Project } from "../support/project";

const PAIR = [scorer("a"), liveEval("bot", [attach("a")])];
const refused = (message: RegExp) => ({ code: 1, stderr: expect.stringMatching(message) });
const namesIn = ({ workspace }: Project) => workspace.studio.liveEvals().map(({ name }) => name);
/** The blocks to paste, which are the lines that a message indents further. */
const blocksIn = (detail: string) => detail.match(/^ {2}.*/gm)!.join("\n");

describe.each(["terraform", "tofu"])("%s", (engine) => {
  beforeAll(() => void (process.env.EVALFORM_ENGINE = engine));
  afterAll(() => void delete process.env.EVALFORM_ENGINE);
  const plain = ({ folder, workspace }: Project, ...args: string[]) =>
    promisify(execFile)(engine, args, { cwd: folder, env: { ...process.env, ...envFor(workspace) } });

  test("one of several live evals moves to another alias by the blocks that the refusal gives", async () => {
    const head = ['provider "evalform" {}', 'provider "evalform" { alias = "other" }', scorer("a")];
    const many = (keys: string) =>
      liveEval("many", [attach("a")], { for_each: `toset(${keys})`, name: "each.key" });
    const project = await hclProject(...head, many('["one", "two"]'));
    await project.apply();
    const moved = [
      ...head,
      many('["one"]'),
      liveEval("two", [attach("a")], { provider: "evalform.other" }),
      importing("evalform_live_eval.two", "two"),
    ];
    project.write(...moved);
    project.workspace.clearLog();
    const { digest, diagnostics } = await project.plan();
    expect([digest, diagnostics[0].code]).toEqual([null, "deleted-and-kept"]);
    project.write(...moved, blocksIn(diagnostics[0].detail));
    await project.apply();
    expect(await project.ok("validate")).toMatch(/^Valid/m);
    expect([(await project.plan()).changes, project.workspace.writes()]).toEqual([[], []]);
  });

  test("a live eval moves to another state by the blocks that name-taken gives", async () => {
    const old = await hclProject(...PAIR);
    await old.apply();
    const next = new Project(old.workspace, tempFolder());
    const code = [dataScorer("a"), liveEval("bot", [attach("data.a")])];
    next.write(...code);
    const blocks = blocksIn((await next.plan()).diagnostics[0].detail);
    const [imports, removal] = blocks.split(/^(?= {2}removed)/m);
    old.workspace.clearLog();
    next.write(...code, imports);
    old.write(scorer("a"), removal.replace("<its old address>", "evalform_live_eval.bot"));
    expect(await next.apply()).toContain("Applied: 1 import.");
    expect(await old.apply()).toContain("Applied: 1 forget.");
    expect(old.workspace.writes()).toEqual([]);
  });

  test.each(["", " --local"])("no way of naming stacks deletes what another keeps%s", async (local) => {
    const run = (command: string) => project.run(`${command} --auto-approve${local}`);
    const head = 'const a = stack("a"), b = stack("b"), tone = judge(a, "tone");';
    const project = await appProject(`${head} watch(a, "bot", tone);`);
    await run("apply");
    // b cannot be planned until a has the output that it reads.
    project.writeApp(`${head} watch(b, "bot", tone).importFrom("bot");`);
    expect(await run("apply")).toMatchObject(refused(/deleted-and-kept/));
    const moved = `${head} watch(b, "bot", Scorer.fromName(b, "tone", "tone")).importFrom("bot");`;
    project.writeApp(moved);
    expect(await run("apply a")).toMatchObject(refused(/deleted-and-kept/));
    expect(await run("apply b")).toMatchObject({ code: 0 });
    for (const command of ["apply", "destroy a"])
      expect(await run(command)).toMatchObject(refused(/deleted-and-kept/));
    project.writeApp(`${moved} LiveEval.forget(a, "evalform_live_eval.bot");`);
    expect((await run("apply")).stdout).toContain("Applied to a: 1 forget.");
  });

  test.each(["", " --local"])("a removed stack is named until it is destroyed%s", async (local) => {
    const kept = 'judge(stack("kept"), "x");';
    const project = await appProject(`${kept} const s = stack("old"); watch(s, "bot", judge(s, "tone"));`);
    await project.ok(`apply --auto-approve${local}`);
    project.writeApp(kept);
    rmSync(join(project.folder, "cdktf.out"), { recursive: true });
    const { code, stdout } = await project.run(`plan --detailed-exitcode${local}`);
    expect({ code, stdout }).toEqual({
      code: 2,
      stdout: expect.stringMatching(/bot \([^]*evalform destroy old/),
    });
    expect(await project.ok(`plan --format markdown${local}`)).toMatch(/^### ⚠️ A removed stack/);
    expect(await project.ok(`destroy old --auto-approve${local}`)).toContain(
      "Applied to old: 1 delete, 1 forget.",
    );
    expect(namesIn(project)).toEqual([]);
    await project.ok(`plan --detailed-exitcode${local}`);
  });

  test("a missing folder is noticed beside resources that stay", async () => {
    const files = 'fileset("evals", "*")';
    const module = `module "m" {\nsource = "./m"\nfor_each = ${files}\nref = evalform_scorer.a.ref\n}`;
    const each = liveEval("each", [attach("a")], { for_each: files, name: "each.key" });
    const project = await hclProject(...PAIR, each, module);
    const inner = [
      PROVIDER_HCL.split(/^provider/m)[0],
      'variable "ref" {}',
      liveEval("in", ["{ scorer = var.ref }"]),
    ];
    writeFiles(project.folder, { "evals/one": "", "m/main.tf": inner.join("\n") });
    await project.apply();
    rmSync(join(project.folder, "evals"), { recursive: true });
    const { stderr } = await project.run("apply --auto-approve");
    expect(stderr).toContain("every live eval of evalform_live_eval.each, module.m.");
    expect(namesIn(project)).toHaveLength(3);
    await project.ok(`apply ${/--expect \w+/.exec(stderr)![0]}`);
    expect(namesIn(project)).toEqual(["bot"]);
  });

  test.each(["default", "staging"])(
    "a removed stack loses only what no other keeps, in %s",
    async (TF_WORKSPACE) => {
      const head = 'const a = stack("a"), tone = judge(a, "tone");';
      const project = await appProject(
        `${head} const s = stack("old"), x = judge(s, "x"); watch(s, "moves", x); watch(s, "left", x);`,
      );
      const env = { TF_WORKSPACE };
      await project.ok("apply --auto-approve --state-persists", env);
      project.writeApp(`${head} watch(a, "moves", tone).importFrom("moves");`);
      const command = /evalform (destroy old.*)/.exec(await project.ok("apply --auto-approve", env))![1];
      expect((await project.run("destroy old --auto-approve", env)).stderr).toContain(command);
      await project.ok(`${command.replaceAll("'", "")} --auto-approve`, env);
      expect(namesIn(project)).toEqual(["moves"]);
      await project.ok("plan --detailed-exitcode", env);
    },
  );

  test("a missing folder empties a stack only with a digest or a yes, also through a saved plan", async () => {
    const each = { for_each: 'fileset("judges", "*")', name: "each.key" };
    const project = await hclProject(
      scorer("a", each),
      liveEval("bot", ["{ scorer = evalform_scorer.a[each.key].ref }"], each),
    );
    writeFiles(project.folder, { "judges/one": "" });
    await project.apply();
    rmSync(join(project.folder, "judges"), { recursive: true });
    const { digest } = await project.plan("--out saved");
    expect(await project.run("apply saved")).toMatchObject(refused(/evalform destroy/));
    expect(await project.answering("apply", ["no"])).toMatchObject(
      refused(/every live eval of the state[^]*Cancelled/),
    );
    expect(namesIn(project)).toEqual(["one"]);
    await project.ok(`apply saved --expect ${digest}`);
    expect(namesIn(project)).toEqual([]);
  });

  test("variables of any type, and ephemeral ones, reach the apply", async () => {
    const project = await hclProject(
      'variable "n" { type = number }',
      'variable "o" { type = object({ a = set(string), b = optional(number, 1) }) }',
      'variable "key" {\ntype = string\nephemeral = true\n}',
      'provider "evalform" { api_key = var.key }',
      scorer("a", { description: '"${var.n} ${var.o.b}"' }),
    );
    writeFiles(project.folder, {
      "terraform.tfvars": "n = 1",
      "x.tfvars": 'o = { a = ["y", "x"] }\nunused = 1',
    });
    await project.ok(
      `apply --auto-approve --var n=5 --var-file x.tfvars --var key=${project.workspace.apiKey}`,
    );
    expect(project.workspace.studio.scorers()[0].description).toBe("5 1");
  });

  test("after a killed apply, the lock is freed and what was made is imported", async () => {
    const [first, backend] = [await startHttpState(), await startHttpState()];
    try {
      const code = [`terraform {\n${backend.backend}\n}`, ...PAIR];
      const project = await hclProject(`terraform {\n${first.backend}\n}`, ...PAIR);
      const { child, result } = startCli(
        project.folder,
        ["apply", "--auto-approve"],
        envFor(project.workspace),
      );
      // As when a runner vanishes: nothing that follows the write reaches the backend.
      const kill = () => {
        Object.assign(backend.kept, first.kept);
        child.kill("SIGKILL");
      };
      project.workspace.inject({ method: "POST", path: "/pipelines", after: kill });
      await result;
      project.write(...code);
      await project.ok("install-provider");
      await plain(project, "init", "-reconfigure");

      const locked = await project.run("plan");
      expect(locked).toMatchObject(refused(/state lock/));
      await plain(project, "force-unlock", "-force", JSON.parse(backend.kept.lock).ID);
      for (let plan; (plan = await project.plan()).digest === null; project.write(...code)) {
        expect(plan.diagnostics[0].code).toBe("name-taken");
        code.push(/import \{[^]*?\}/.exec(plan.diagnostics[0].detail)![0]);
      }
      project.workspace.clearLog();
      await project.apply();
      expect([(await project.plan()).changes, project.workspace.writes()]).toEqual([[], []]);
    } finally {
      await Promise.all([first.close(), backend.close()]);
    }
  });

  test("a lost state is rebuilt by importing names", async () => {
    const project = await hclProject(...PAIR);
    await project.apply();
    rmSync(join(project.folder, "terraform.tfstate"));
    project.write(...PAIR, importing("evalform_scorer.a", "a"), importing("evalform_live_eval.bot", "bot"));
    expect(Object.values(actionsOf(await project.plan()))).toEqual([["import"], ["import"]]);
    await project.apply();
    expect((await project.plan()).changes).toEqual([]);
  });

  test("a rescued state can be pushed", async () => {
    const project = await hclProject('terraform {\nbackend "local" { path = "kept/state" }\n}', scorer("a"));
    const state = join(project.folder, "kept", "state");
    const broken = [`${state}.backup`, join(project.folder, "errored.tfstate")];
    await project.apply();
    project.write('terraform {\nbackend "local" { path = "kept/state" }\n}', ...PAIR);
    rmSync(broken[0], { force: true });
    broken.forEach((path) => mkdirSync(path));
    const { stderr } = await project.run("apply --auto-approve");
    broken.forEach((path) => rmSync(path, { recursive: true }));
    await project.ok("install-provider");
    await plain(project, "init");
    await plain(project, "state", "push", "-force", /is in (\S+)/.exec(stderr)![1]);
    expect([namesIn(project), (await project.plan()).changes]).toEqual([["bot"], []]);
  });
});

test("plans of one app at the same time all succeed", async () => {
  const project = await appProject('judge(stack("one"), process.env.JUDGE);');
  const names = ["a", "b", "c"];
  const plans = await Promise.all(names.map((JUDGE) => project.ok("plan --format json", { JUDGE })));
  expect(plans.map((it) => JSON.parse(it).changes[0].name)).toEqual(names);
});

test("each stack's plan for policy tools has a file of its own", async () => {
  const project = await appProject('judge(stack("one"), "a"); stack("two");');
  expect(await project.run("plan --engine-json plan.json")).toMatchObject(refused(/\{stack\}/));
  await project.ok("plan --engine-json {stack}.json");
  expect(["one", "two"].map((it) => existsSync(join(project.folder, `${it}.json`)))).toEqual([true, true]);
});

test("OpenTofu gets variables for its encryption, its backend and a module's source", async () => {
  const encryption = `encryption {
    key_provider "pbkdf2" "k" { passphrase = var.passphrase }
    method "aes_gcm" "m" { keys = key_provider.pbkdf2.k }
    state { method = method.aes_gcm.m }
    plan { method = method.aes_gcm.m }
  }`;
  const project = await hclProject(
    ...["passphrase", "state", "source_dir"].map((name) => `variable ${text(name)} { type = string }`),
    `terraform {\nbackend "local" { path = var.state }\n${encryption}\n}`,
    'module "m" { source = var.source_dir }',
    ...PAIR,
  );
  writeFiles(project.folder, { "m/main.tf": "", "x.tfvars": 'state = "kept"\nsource_dir = "./m"' });
  const options = "--engine tofu --var passphrase=sixteen-letters-or-more --var-file x.tfvars";
  await project.ok(`plan --out saved ${options}`);
  await project.ok(`apply saved ${options}`);
  expect(readFileSync(join(project.folder, "kept"), "utf8")).toContain("encrypted_data");
  expect(await project.ok(`validate ${options}`)).toMatch(/^Valid/m);
  expect(await project.ok(`destroy --auto-approve ${options}`)).toContain("Applied: 1 delete, 1 forget.");
});
