import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { linkPackages } from "../../constructs/support";
import { envFor, PROVIDER_HCL, runCli, tempFolder, writeFiles } from "../../support/cli";
import { FILTER, scorer, studioEdit, studioLiveEval, studioScorer } from "../../support/hcl";
import { ENGINE } from "../../support/stack";
import { adopt, evalform, filesOf, managed, newWorkspace, read } from "./support";
import { fillUntidily } from "./untidy";

const TOXICITY = "toxicity-0b000001";

/** Its live eval is paused, and runs v1 of a scorer whose v2 has another variable. */
async function smallWorkspace() {
  const workspace = await newWorkspace();
  const slug = studioScorer(workspace, "Refund accuracy", {
    prompt_template: "{{ policy }} {{ transcript }}",
    output_spec: { type: "numeric", min: 1, max: 5 },
    params: { random_seed: 7 },
  });
  const { id } = workspace.studio.createLiveEval({
    name: "Refund bot",
    enabled: false,
    selectors: [{ source_kind: "span", filter: FILTER }],
    definitions: [
      { slug, mapping: { policy: "app.policy" }, sampling: { type: "probabilistic", percentage: 20 } },
      { slug: TOXICITY },
    ],
  });
  studioEdit(workspace, slug, "{{ rules }} {{ transcript }}");
  return { workspace, slug, id };
}

test.each(["hcl", "typescript"])(
  "a hold whose mapping fits only the held version validates in %s",
  async (language) => {
    const { workspace } = await smallWorkspace();
    const folder = tempFolder();
    const report = await evalform(folder, workspace, "export", "--language", language);
    expect(report).toContain('Live eval "Refund bot" runs v1 of "Refund accuracy"; the latest is v2.');
    expect(report).not.toContain("allow");
    linkPackages(folder);
    expect(await evalform(folder, workspace, "validate")).not.toContain("Warning");
  },
);

test("the HCL is laid out for reading", async () => {
  const { workspace } = await smallWorkspace();
  const folder = tempFolder();
  await evalform(folder, workspace, "export", "--language", "hcl");
  expect(read(folder, "live-evals.tf")).toBe(`resource "evalform_live_eval" "refund_bot" {
  name      = "Refund bot"
  enabled   = false
  selectors = [{ filter = "service.name = 'bot'" }]
  definitions = [
    {
      scorer       = evalform_scorer.refund_accuracy.ref
      mapping      = { policy = "app.policy" }
      sampling     = { type = "probabilistic", percentage = 20 }
      hold_version = 1
    },
    { scorer = data.evalform_scorer.toxicity.ref },
  ]
}
`);
});

test.each([
  ["hcl", "main.tf"],
  ["typescript", "main.ts"],
])("a new project in %s refuses the key of another workspace", async (language, file) => {
  const { workspace } = await smallWorkspace();
  const folder = tempFolder();
  await evalform(folder, workspace, "export", "--language", language);
  const id = workspace.studio.liveEvals()[0].workspace_id;
  expect(read(folder, file)).toMatch(new RegExp(`workspace(:| =) "${id}"`));
  writeFiles(folder, { [file]: read(folder, file).replace(id, "another") });
  linkPackages(folder);
  await expect(evalform(folder, workspace, "plan")).rejects.toThrow("wrong-workspace");
});

test("untidy HCL passes fmt and validate", async () => {
  const workspace = await newWorkspace();
  fillUntidily(workspace, 14, 14);
  const folder = tempFolder();
  await evalform(folder, workspace, "export", "--language", "hcl");
  expect(execFileSync(ENGINE, ["fmt"], { cwd: folder, encoding: "utf8" })).toBe("");
  await evalform(folder, workspace, "validate");
});

test("shared-name does not let a plan create a namesake", async () => {
  const twin = (label) => scorer(label, { name: '"Tone"', allow: '["shared-name"]' });
  const folder = tempFolder({ "main.tf": [PROVIDER_HCL, twin("a"), twin("b")].join("\n") });
  await expect(evalform(folder, await newWorkspace(), "plan")).rejects.toThrow("claimed-twice");
});

test("patterns export a part, and a second export adds only what is new", async () => {
  const workspace = await newWorkspace();
  const [tone, billing] = [studioScorer(workspace, "Tone"), studioScorer(workspace, "Billing accuracy")];
  const bot = studioLiveEval(workspace, "Billing bot", tone, billing);
  const folder = tempFolder();

  expect(await evalform(folder, workspace, "export", "--language", "hcl", "billing*")).toContain(
    "1 scorer and 1 live eval",
  );
  expect(read(folder, "scorers.tf")).toContain(`data "evalform_scorer" "tone" {\n  slug = "${tone}"`);
  const first = filesOf(folder);

  const report = await evalform(folder, workspace, "export");
  expect(report).toContain("1 scorer and 0 live evals");
  expect(report).toContain(`Live eval "Billing bot" (${bot}): live-evals.tf declares it`);
  const second = filesOf(folder);
  expect(second).toMatchObject(first);

  expect(await evalform(folder, workspace, "export")).toContain("nothing to export");
  expect(filesOf(folder)).toEqual(second);
  await adopt(folder, workspace);
  expect(managed(folder, "terraform.tfstate").sort()).toEqual([tone, billing, bot].sort());
});

describe("after init", () => {
  test.each([
    ["hcl", "terraform.tfstate"],
    ["typescript", "terraform.evals.tfstate"],
  ])("in %s, the sample keeps its files, its names and its objects", async (language, stateFile) => {
    const { workspace } = await smallWorkspace();
    studioScorer(workspace, "helpfulness!");
    const folder = tempFolder();
    await evalform(folder, workspace, "init", "--language", language);
    const before = filesOf(folder);
    linkPackages(folder);
    await evalform(folder, workspace, "apply", "--auto-approve", "--state-persists");
    workspace.clearLog();

    const report = await evalform(folder, workspace, "export");
    expect(report).toContain("2 scorers and 1 live eval");
    for (const [path, text] of Object.entries(before)) expect(read(folder, path)).toBe(text);
    if (language === "typescript") {
      const lines = /import \{ addExported.*\n.*/.exec(report)[0];
      writeFiles(folder, { "main.ts": before["main.ts"].replace("app.synth();", `${lines}\n$&`) });
    }
    await adopt(folder, workspace);
    expect(managed(folder, stateFile)).toHaveLength(5);
  });

  test("a sample that apply would create is pointed out", async () => {
    const { workspace } = await smallWorkspace();
    const folder = tempFolder();
    await evalform(folder, workspace, "init", "--language", "hcl");
    expect(await evalform(folder, workspace, "export")).toMatch(
      /would create them[^]*\n {2}Scorer "Helpfulness" in main.tf/,
    );
  });
});

test("--local exports the folder's local workspace", async () => {
  const { workspace } = await smallWorkspace();
  const folder = tempFolder();
  await evalform(folder, workspace, "init", "--language", "hcl");
  workspace.clearLog();
  await evalform(folder, workspace, "apply", "--local", "--auto-approve");
  rmSync(join(folder, "main.tf"));
  for (const path of Object.keys(filesOf(folder))) if (path.includes(".tfstate")) rmSync(join(folder, path));

  expect(await evalform(folder, workspace, "export", "--local", "--language", "hcl")).toContain(
    "1 scorer and 1 live eval",
  );
  expect(await evalform(folder, workspace, "plan", "--local")).toMatch(/import/);
  await adopt(folder, workspace, "--local");
  expect(workspace.requests).toEqual([]);
});

test.each([
  ["a pattern that matches nothing", {}, ["Refund", "Refnud"], 'matches "Refnud"'],
  ["the other language", { "main.tf": "" }, ["--language", "typescript"], "cannot mix"],
  ["a main.ts that is no app", { "main.ts": "mine" }, [], "main.ts exists already"],
  ["a file named prompts", { prompts: "mine" }, [], "a file has that name"],
])("%s is an error, and nothing is written", async (_, files, args, words) => {
  const { workspace } = await smallWorkspace();
  const folder = tempFolder(files);
  const result = await runCli(folder, ["export", ...args], envFor(workspace));
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
  expect(filesOf(folder)).toEqual(files);
});

test("a scorer that cannot be read for now fails the export, which writes nothing", async () => {
  const { workspace, slug } = await smallWorkspace();
  workspace.inject({ path: slug, status: 403 });
  const folder = tempFolder();
  expect(await runCli(folder, ["export"], envFor(workspace))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("403"),
  });
  expect(filesOf(folder)).toEqual({});
});
