import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  attach,
  dataScorer,
  importing,
  liveEval,
  prompted,
  sampled,
  scorer,
  selectors,
  studioEdit,
  studioScorer,
  text,
} from "../../support/hcl";
import { actionsOf, hclProject } from "../../support/project";

describe("plan", () => {
  test("a prompt edit reads as a new version, with the live evals that it reaches and leaves behind", async () => {
    const evals = [
      liveEval("staging", [attach("tone")]),
      liveEval("production", [attach("tone", { hold_version: 1 })], { selectors: selectors("a.b = 1") }),
    ];
    const project = await hclProject(prompted("tone", "Rate this:\n{{ transcript }}"), ...evals);
    await project.apply();
    expect((await project.run("plan --detailed-exitcode")).code).toBe(0);
    expect(existsSync(join(project.folder, ".terraform"))).toBe(false);

    project.write(prompted("tone", "Rate this kindly:\n{{ transcript }}"), ...evals);
    const { code, stdout, stderr } = await project.run("plan --detailed-exitcode");
    expect({ code, stderr }).toEqual({ code: 2, stderr: "" });
    expect(stdout.replace(/Digest: \w+/, "Digest: …")).toBe(`Workspace: Local workspace

~ tone: new version v1 → v2  (scorer, evalform_scorer.tone)
    reaches        staging
    leaves behind  production, on v1
    prompt
      @@ line 1
      - Rate this:
      + Rate this kindly:
        {{ transcript }}

~ staging: re-pin v1 → v2  (live eval, evalform_live_eval.staging)
    re-pins  tone v1 → v2

Plan: 1 new version, 1 re-pin.
Digest: …
`);
  });

  test("names each action, and none for order, spelling or outputs", async () => {
    const scorers = [scorer("a"), scorer("b")];
    const watching = (name: string, definitions: string[], attributes = {}) =>
      liveEval(name, definitions, { selectors: selectors(`x.y = '${name}'`), ...attributes });
    const project = await hclProject(
      ...scorers,
      scorer("gone"),
      scorer("old"),
      watching("respelled", [attach("a"), attach("b")]),
      watching("detached", [attach("a"), attach("b")]),
      watching("paused", [attach("a")]),
      watching("resumed", [attach("a")], { enabled: false }),
      watching("deleted", [attach("a")]),
    );
    await project.apply();
    const quiet = watching("respelled", [attach("b"), attach("a")], {
      selectors: selectors('(x.y="respelled")'),
    });
    project.write(
      ...scorers,
      scorer("new", { name: text("old"), description: text("Now described") }),
      "moved {\nfrom = evalform_scorer.old\nto = evalform_scorer.new\n}",
      scorer("adopted"),
      importing("evalform_scorer.adopted", studioScorer(project.workspace, "adopted")),
      quiet,
      watching("detached", [attach("a", sampled(5))]),
      watching("paused", [attach("a")], { enabled: false }),
      watching("resumed", [attach("a")]),
      'output "one" { value = 1 }',
    );
    const plan = await project.plan();
    expect(actionsOf(plan)).toEqual({
      "evalform_scorer.gone": ["forget"],
      "evalform_scorer.new": ["move", "update"],
      "evalform_scorer.adopted": ["import"],
      "evalform_live_eval.detached": ["update"],
      "evalform_live_eval.paused": ["pause"],
      "evalform_live_eval.resumed": ["resume"],
      "evalform_live_eval.deleted": ["delete"],
    });
    expect(plan.changes.find(({ name }) => name === "detached")).toMatchObject({
      fields: [
        { field: "sampling of a", before: null, after: "5% of spans" },
        { field: "scorer", before: "b v1", after: null },
      ],
      ended_series: [{ scorer: "b", evaluation_name: expect.stringMatching(/^judge:/) }],
    });
  });

  test("an update of the state alone is no action, and apply stores it without asking", async () => {
    const project = await hclProject(scorer("a"));
    await project.apply();
    project.write(scorer("a", { allow: '["blind-judge"]' }));
    expect(await project.ok("plan --detailed-exitcode")).toContain("No changes.");
    expect(await project.ok("apply")).toContain("Updated the state.");
    const state = readFileSync(join(project.folder, "terraform.tfstate"), "utf8");
    expect(state).toContain("blind-judge");
    expect(await project.ok("apply")).not.toContain("Updated the state.");
  });

  test("shows what was changed outside, and a re-pin that comes along with an update", async () => {
    const project = await hclProject();
    const theirs = studioScorer(project.workspace, "theirs");
    const code = (percentage: number) => [
      scorer("ours"),
      dataScorer("theirs"),
      liveEval("bot", [attach("ours", sampled(percentage)), attach("data.theirs")]),
    ];
    project.write(...code(5));
    await project.apply();
    studioEdit(project.workspace, theirs, "Theirs, again: {{ transcript }}");
    studioEdit(project.workspace, project.workspace.studio.scorers()[1].slug, "Edited: {{ transcript }}");
    project.write(...code(6));

    const plan = await project.plan();
    expect(actionsOf(plan)).toEqual({
      "evalform_scorer.ours": ["new-version"],
      "evalform_live_eval.bot": ["update", "re-pin"],
    });
    expect(plan.changes[1].repins).toEqual([
      { scorer: "ours", before: 1, after: 3 },
      { scorer: "theirs", before: 1, after: 2 },
    ]);
    expect(plan.outside_changes).toMatchObject([
      { name: "ours", prompt: { before: "Rate: {{ transcript }}", after: "Edited: {{ transcript }}" } },
    ]);
  });

  test("a data source whose scorer this run changes needs a second plan", async () => {
    const project = await hclProject(scorer("a"));
    await project.apply();
    project.write(prompted("a", "New: {{ transcript }}"), dataScorer("a"));
    expect((await project.plan()).stacks[0].second_plan).toEqual([
      "data.evalform_scorer.a reads the scorer a, which this run changes.",
    ]);
  });

  test("lists other providers' changes, and keeps sensitive values out of every form", async () => {
    const project = await hclProject(
      'variable "secret" { sensitive = true }',
      'resource "terraform_data" "x" { triggers_replace = { open = "plain", hidden = var.secret } }',
      scorer("a", { prompt_template: '"${var.secret} {{ transcript }}"' }),
      liveEval("bot", [attach("a")], { selectors: `[{ filter = "a.b = '\${var.secret}'" }]` }),
    );
    await project.ok("apply --auto-approve --var secret=hunter1");
    const [plan, other] = [
      await project.plan("--var secret=hunter2"),
      await project.plan("--var secret=hunter3"),
    ];
    expect(actionsOf(plan)["terraform_data.x"]).toEqual(["replace"]);
    expect(plan.changes[2].fields).toContainEqual({
      field: "triggers_replace.hidden",
      before: "(sensitive)",
      after: "(sensitive)",
    });
    expect(plan.digest).not.toBe(other.digest);
    const forms = [
      JSON.stringify(plan),
      await project.ok("plan --var secret=hunter2"),
      await project.ok("plan --var secret=hunter2 --format markdown"),
    ];
    for (const form of forms) {
      expect(form).toContain("terraform_data.x");
      expect(form).not.toContain("hunter");
    }
  });

  test("an error that quotes a prompt does not quote the secret in it", async () => {
    const project = await hclProject(
      'variable "secret" { sensitive = true }',
      scorer("a", { prompt_template: '"Key: ${var.secret} {{ broken"' }),
    );
    const { stderr } = await project.run(`plan --var secret=${"hunter2-".repeat(20)}`);
    expect(stderr).toMatch(/Scorer "a": the prompt is not valid Jinja2.*at line 1, column \d+/s);
    expect(stderr).not.toContain("hunter");
  });

  test("control characters in a prompt or a name do not reach the terminal", async () => {
    const project = await hclProject(
      prompted("a", "\u001b[2J\u009b\u202e {{ transcript }}", { name: text("Tone\nPlan: nothing") }),
    );
    const shown = await project.ok("plan");
    expect(shown).toContain("+ Tone\\nPlan: nothing: create");
    expect(shown).toContain("\\u001b[2J\\u009b\\u202e");
    const json = await project.ok("plan --format json");
    expect(shown + json).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    expect(JSON.parse(json).changes[0].prompt.after).toBe("\u001b[2J\u009b\u202e {{ transcript }}");
  });

  test("name-taken gives blocks that can be pasted", async () => {
    const project = await hclProject(scorer("a"));
    await project.apply();
    studioScorer(project.workspace, "theirs");
    const code = [scorer("b", { name: text("a") }), scorer("theirs")];
    project.write(...code);
    const errors = (await project.plan()).diagnostics.filter(({ code }) => code === "name-taken");
    const [renamed, foreign] = errors.map(({ detail }) => detail);
    expect(foreign).not.toContain("moved");

    project.write(...code, /moved \{[^}]*\}/.exec(renamed)![0], /import \{[^}]*\}/.exec(foreign)![0]);
    expect(actionsOf(await project.plan())).toEqual({
      "evalform_scorer.b": ["move"],
      "evalform_scorer.theirs": ["import"],
    });
  });
});
