import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROVIDER_HCL, startCli, tempFolder, writeFiles } from "../support/cli";
import { attach, dataScorer, importing, liveEval, prompted, scorer, selectors, text } from "../support/hcl";
import { actionsOf, hclProject, newWorkspace, Project } from "../support/project";

/** A repository whose root module reaches for all that the sandbox must keep it from, at `url`. */
function repository(url: string): Record<string, string> {
  return {
    "prompts/a.j2": "From a file: {{ transcript }}",
    "envs/prod/main.tf": `\uFEFFterraform {
  required_providers {
    evalform = { source = "terraform.local/evalform/evalform" }
    cloudy   = { source = "example.invalid/acme/cloudy" }
  }
  backend "http" { address = "${url}/state" }
}
variable "token" {}
provider "cloudy" { token = var.token }
provider "evalform" {
  server_url = "${url}"
  api_key    = data.cloudy_secret.key.value
}
data "cloudy_secret" "key" {}
data "terraform_remote_state" "network" {
  backend = "http"
  config  = { address = "${url}/network" }
}
resource "cloudy_bucket" "logs" {
  policy = <<-EOT
    } "\${jsonencode({ a = "}" })}
  EOT
}
resource "terraform_data" "hook" {
  provisioner "local-exec" { command = "touch \${var.marker}" }
}
variable "marker" {}
locals { bucket = provider::cloudy::name(cloudy_bucket.logs.id) }
import {
  to = cloudy_bucket.logs
  id = "logs"
}
moved {
  from = cloudy_bucket.old
  to   = cloudy_bucket.logs
}
locals {
  providers = { for name in ["a"] : name => name } # A comment with a brace: {
}
module "remote" { source = "git::file:///nowhere/thing" }
module "judges" {
  source    = "../../modules/judges"
  providers = { evalform = evalform, cloudy = cloudy }
  bucket    = local.bucket
}
resource "evalform_scorer" "a" {
  name            = "a"
  description     = "Not a reference: cloudy_bucket.logs.id"
  model           = "mistral-small-latest"
  prompt_template = file("../../prompts/a.j2")
  output_spec     = { type = "boolean" }
  depends_on      = [cloudy_bucket.logs, module.remote]
  provisioner "local-exec" { command = "touch \${var.marker}" }
}
${liveEval("bot", [attach("a"), "{ scorer = module.judges.ref }"])}
output "arn" { value = "\${module.judges.arn}/\${data.terraform_remote_state.network.outputs.id}" }
`.replaceAll("\n", "\r\n"),
    "modules/judges/main.tf.json": JSON.stringify(
      {
        terraform: {
          required_providers: {
            evalform: { source: "terraform.local/evalform/evalform" },
            cloudy: { source: "example.invalid/acme/cloudy" },
          },
        },
        variable: { bucket: {} },
        resource: {
          cloudy_queue: { q: { bucket: "${var.bucket}" } },
          evalform_scorer: {
            b: {
              name: "b",
              model: "mistral-small-latest",
              prompt_template: '${file("${path.module}/../../prompts/a.j2")}',
              output_spec: { type: "boolean" },
              depends_on: ["cloudy_queue.q"],
            },
          },
        },
        output: {
          ref: { value: "${evalform_scorer.b.ref}" },
          arn: { value: '${join("/", [cloudy_queue.q.arn])}' },
        },
      },
      null,
      2,
    ),
  };
}

describe("--local and validate", () => {
  test("reach no server, backend or other provider, and leave the folder as it was", async () => {
    const real = await newWorkspace();
    const files = repository(real.url);
    const root = tempFolder(files);
    const project = new Project(real, join(root, "envs", "prod"));
    const env = { TF_VAR_marker: join(root, "marker"), TF_CLI_ARGS_plan: "-state=real.tfstate" };

    const validated = await project.ok("validate", env);
    expect(validated).toMatch(/cloudy_bucket\.logs[^]*Not checked[^]*Valid: some of it was not checked\./);
    expect(readdirSync(project.folder)).toEqual(["main.tf"]);

    const applied = await project.ok("apply --local --auto-approve", env);
    expect(applied).toContain("+ From a file:");
    expect(applied).toContain("Not a reference: cloudy_bucket.logs.id");
    expect(applied).toContain("Applied: 3 creates.");
    expect(await project.ok("plan --local --detailed-exitcode", env)).toContain("No changes.");

    expect(real.requests).toEqual([]);
    expect(existsSync(join(root, "marker"))).toBe(false);
    expect(readdirSync(project.folder).sort()).toEqual([".evalform", "main.tf"]);
    for (const [path, content] of Object.entries(files))
      expect(readFileSync(join(root, path), "utf8")).toBe(content);
  });

  test("--local has a state of its own, also through a saved plan", async () => {
    const project = await hclProject(scorer("a"));
    await project.apply();
    const state = () => readFileSync(join(project.folder, "terraform.tfstate"), "utf8");
    const before = state();
    expect(actionsOf(await project.plan("--local --out saved"))).toEqual({ "evalform_scorer.a": ["create"] });
    await project.ok("apply saved");
    expect(await project.ok("destroy --local --auto-approve")).toContain("Applied: 1 forget.");
    expect(state()).toBe(before);
  });

  test("--local refuses a resource that needs another provider's value; validate checks the rest of it", async () => {
    const project = await hclProject(
      'resource "cloudy_bucket" "logs" {}',
      "locals { id = cloudy_bucket.logs.id }",
      prompted("a", "{{ transcript }} {{ policy }}", { description: "local.id" }),
      liveEval("bot", [attach("a")]),
    );
    expect((await project.run("plan --local")).stderr).toMatch(
      /main\.tf:14: evalform_scorer\.a needs cloudy_bucket\.logs/,
    );
    expect((await project.run("validate")).stdout).toContain("Error [unmapped-variable]");
  });

  test("a module behind a link is covered too", async () => {
    const project = await hclProject('module "m" { source = "./link" }');
    const elsewhere = tempFolder({
      "a.j2": "{{ transcript }}",
      "m/main.tf": `${PROVIDER_HCL}resource "terraform_data" "x" {}\n${scorer("a", { prompt_template: 'file("${path.module}/../a.j2")' })}`,
    });
    symlinkSync(join(elsewhere, "m"), join(project.folder, "link"));
    expect(actionsOf(await project.plan("--local"))).toEqual({ "module.m.evalform_scorer.a": ["create"] });
  });

  test("a file that the grammar cannot read stops the run, even if the engine would take it", async () => {
    const project = await hclProject();
    project.write(
      `data "terraform_remote_state" "x" {\nbackend = "http"\nconfig = { address = "${project.workspace.url}" }\n}`,
      `locals { a = ${'"${'.repeat(200)}1${'}"'.repeat(200)} }`,
    );
    expect((await project.run("plan --local")).stderr).toContain("evalform cannot read main.tf.");
    expect(project.workspace.requests).toEqual([]);
  });

  describe("a module with one output from terraform_data", () => {
    async function projectWith(...blocks: string[]) {
      const project = await hclProject(
        'module "j" {\nsource = "./j"\nfor_each = toset(["A"])\nname = each.key\n}',
        'module "c" {\nsource = "./j"\ncount = 1\nname = "C"\n}',
        'module "n" { source = "./n" }',
        'module "pick" {\nsource = "./pick"\nfrom = module.j["A"]\n}',
        "locals {\nall = module.j\nmixed = { stamp = upper(\nmodule.c[0].stamp\n), ref = module.c[0].ref }\n}",
        ...blocks,
      );
      writeFiles(project.folder, {
        "j/main.tf": `${PROVIDER_HCL}variable "name" {}
resource "terraform_data" "x" {}
${scorer("s", { name: "var.name" })}
output "ref" { value = evalform_scorer.s.ref }
output "stamp" { value = "at \${terraform_data.x.id}" }`,
        "n/main.tf.json": JSON.stringify({
          module: { inner: { source: "../j", name: "N" } },
          output: { inner: { value: "${module.inner}" }, text: { value: '"${module.inner["stamp"]}"' } },
        }),
        "pick/main.tf": `variable "from" {
validation {\ncondition = length(var.from.stamp) > 0\nerror_message = "Empty."\n}\n}
output "ref" { value = var.from.ref }`,
      });
      return project;
    }

    test("gives its other outputs, however they are reached", async () => {
      const ways = [
        'module.j["A"].ref',
        "module.c[0].ref",
        "one(module.c[*].ref)",
        "element(module.c.*.ref, 0)",
        "values(module.j)[0].ref",
        "[for name, it in module.j : it.ref if name != null][0]",
        'flatten([module.c, [module.j["A"]]])[0].ref',
        'lookup(merge(local.all, {}), "A").ref',
        "local.all[keys(module.j)[0]].ref",
        '(true ? module.c[0] : module.j["A"]).ref',
        "local.mixed.ref",
        "module.n.inner.ref",
        "module.pick.ref",
      ];
      const watch = (name, way, more = {}) =>
        liveEval(name, [`{ scorer = ${way} }`], { selectors: selectors(`a.b = '${name}'`), ...more });
      const project = await projectWith(
        ...ways.map((way, index) => watch(`w${index}`, way)),
        watch("each", "each.value.ref", { for_each: "module.j" }),
      );
      expect(await project.ok("apply --local --auto-approve")).toContain(`${ways.length + 4} creates.`);
    });

    test.each([
      'module.j["A"].stamp',
      'join("", module.c[*].stamp)',
      'try([for it in module.j : it.stamp][0], "none")',
      'lookup(module.j["A"], "stamp", "none")',
      "jsonencode(module.j)",
      "local.mixed.stamp",
      "module.n.text",
    ])("is refused where %s reads that one", async (description) => {
      const project = await projectWith(scorer("a", { description }));
      expect((await project.run("plan --local")).stderr).toContain(
        "evalform_scorer.a needs terraform_data.x",
      );
    });
  });

  test("a value that one call of a module lacks is not missing in another", async () => {
    const call = (name, value) => `module "${name}" {\nsource = "./outer"\nnote = ${value}\n}`;
    const calls = ['resource "terraform_data" "x" {}', call("a", "terraform_data.x.id"), call("b", '"b"')];
    const project = await hclProject(...calls, scorer("s", { description: "module.b.note" }));
    const inner = (value) => `variable "note" {}\noutput "note" { value = ${value} }`;
    writeFiles(project.folder, {
      "suffix.txt": "!",
      "outer/main.tf": `module "i" {\nsource = "../inner"\nnote = var.note\n}\n${inner("module.i.note")}`,
      "inner/main.tf": inner(
        '"${upper(var.note)}${basename(path.module)}${file("${path.module}/../suffix.txt")}"',
      ),
    });
    expect(await project.ok("apply --local --auto-approve")).toContain("Binner!");
    writeFiles(project.folder, { "inner/main.tf": inner("var.note + 1") });
    expect((await project.run("plan --local")).stderr).toMatch(/ inner\/main\.tf:2/);
    project.write(...calls, scorer("s", { description: "module.a.note" }));
    expect((await project.run("plan --local")).stderr).toContain("needs terraform_data.x");
  });

  test("a syntax error in a module is reported at its own file", async () => {
    const project = await hclProject('module "m" { source = "./m" }');
    writeFiles(project.folder, { "m/main.tf": "\nlocals {\n" });
    const { diagnostics } = JSON.parse((await project.run("validate --format json")).stdout);
    expect(diagnostics).toMatchObject([{ source: { file: "m/main.tf", line: 2 } }]);
  });

  test("modules may nest, and a path that leads nowhere is the engine's error", async () => {
    const project = await hclProject('module "outer" { source = "./a/b/" }');
    writeFiles(project.folder, {
      "a/b/main.tf": 'module "inner" { source = "../" }',
      "a/main.tf": `${PROVIDER_HCL}resource "terraform_data" "x" {}\n${scorer("a")}`,
    });
    expect(Object.keys(actionsOf(await project.plan("--local")))).toEqual([
      "module.outer.module.inner.evalform_scorer.a",
    ]);
    project.write('module "outer" { source = "./nowhere" }');
    expect((await project.run("validate")).stdout).toMatch(/Unreadable module directory[^]*nowhere/);
  });

  test("a kill leaves nothing in the folder", async () => {
    const project = await hclProject('resource "terraform_data" "x" {}', scorer("a"));
    const engine = join(tempFolder({}), "engine");
    writeFileSync(engine, "#!/bin/sh\nkill -9 $PPID\n", { mode: 0o755 });
    const { result } = startCli(project.folder, ["validate", "--engine", engine], { TMPDIR: tempFolder() });
    expect((await result).code).toBeNull();
    expect(readdirSync(project.folder)).toEqual(["main.tf"]);
  });
});

describe("validate", () => {
  test("points at the user's own line, in JSON too", async () => {
    const project = await hclProject(
      'resource "cloudy_bucket" "logs" {\n  a = 1\n}',
      scorer("a", { params: "{ temperature = 9 }" }),
    );
    const { code, stdout } = await project.run("validate");
    expect(code).toBe(1);
    expect(stdout).toMatch(/main\.tf:15:10\n {2}15 \| params = \{ temperature = 9 \}\n {5}\| {10}\^+\n/);
    expect(JSON.parse((await project.run("validate --format json")).stdout)).toMatchObject({
      valid: false,
      diagnostics: [
        { severity: "error", address: "evalform_scorer.a", source: { file: "main.tf", line: 15 } },
        { code: "not-checked" },
      ],
    });
  });

  test("shows a caret inside a filter, and a syntax error inside a block that it leaves out", async () => {
    const project = await hclProject(
      scorer("a"),
      liveEval("bot", [attach("a")], { selectors: selectors("a.b = 1 ADN a.c = 2") }),
    );
    expect((await project.run("validate")).stdout).toMatch(/1 \| a\.b = 1 ADN a\.c = 2\n +\| {9}\^/);
    writeFiles(project.folder, { "other.tf": 'resource "cloudy_bucket" "logs" {\n' });
    expect((await project.run("validate")).stdout).toMatch(/Unclosed configuration block[^]*other\.tf:1/);
  });

  test("--strict fails on a warning", async () => {
    const project = await hclProject(scorer("a"), liveEval("bot", [attach("a")], { selectors: "[{}]" }));
    expect(await project.ok("validate")).toMatch(/Warning \[all-traffic\][^]*Valid: 1 warning\./);
    expect((await project.run("validate --strict")).code).toBe(1);
  });

  test("passes over missing variables, imports, data sources and holds, and says so", async () => {
    const project = await hclProject(
      'variable "env" {\n type = string\n validation {\n condition = var.env != ""\n error_message = "Empty."\n }\n}',
      'variable "teams" { type = set(string) }',
      scorer("a", { name: '"Tone ${var.env}"' }),
      scorer("each", { for_each: "var.teams", name: "each.key" }),
      scorer("some", { count: "length(var.teams)" }),
      importing("evalform_scorer.a", "tone"),
      dataScorer("theirs"),
      liveEval("bot", [
        attach("a", { hold_version: 3 }),
        attach("data.theirs", { mapping: `{ x = ${text("a.b")} }` }),
      ]),
    );
    const shown = await project.ok("validate", { MISTRAL_API_KEY: undefined });
    for (const what of ["var.env", "import blocks", "data source", "held versions", "evalform_scorer.each"]) {
      expect(shown).toContain(what);
    }
    expect((await project.run("plan --local")).stderr).toMatch(/needs var\.env, which has no value/);
  });
});
