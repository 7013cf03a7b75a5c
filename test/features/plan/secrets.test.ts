// test/ci/secrets.test.ts goes through every command, with more plantings.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { withDerivedMarks } from "../../../src/features/plan/read/marks";
import { viewsOf } from "../../../src/features/plan/read/secrets";
import { hclProject } from "../../support/project";
import { writeFiles } from "../../support/cli";
import { attach, dataScorer, liveEval, prompted, scorer } from "../../support/hcl";
import { plantedStack, plantings } from "../../support/secrets";

test("a secret shows in no finding and no change, whatever made it sensitive", async () => {
  const world = await plantedStack(fc.sample(plantings, { seed: 1, numRuns: 1 })[0]);
  world.write("broken", 1);
  await world.quoting("plan --format json", 1);
  world.write("sound", 1);
  await world.quoting("apply --auto-approve", 0);
  await world.quoting("plan --format markdown", 0);
  world.checkLog();
});

test("a failed plan quotes what is not sensitive, also beside what is", async () => {
  const project = await hclProject(
    prompted("tone", "{{ transcript }}\nPolicy: {{ polcy }}", { description: 'sensitive("service")' }),
    liveEval("Refunds", [attach("tone")], {
      selectors: `[{ filter = "service_name = 'a'" }, { filter = sensitive("x =") }]`,
    }),
  );
  const { code, stdout, stderr } = await project.run("validate");
  expect(code).toBe(1);
  for (const part of [
    'Live eval "Refunds": variable "polcy" of scorer "tone" has no mapping',
    "2 | Policy: {{ polcy }}\n",
    "Write service.name.",
    'Live eval "Refunds": the filter is not valid.',
  ])
    expect(stdout + stderr).toContain(part);
  expect(stdout + stderr).not.toContain("x =");
});

test("an output does not show what a scorer or its data source gives back of a sensitive prompt", async () => {
  const blocks = [
    scorer("s", { prompt_template: 'sensitive(file("prompt.j2"))' }),
    'output "names" { value = evalform_scorer.s.variables }',
    'output "ref" { value = evalform_scorer.s.ref }',
    'output "open" { value = "plain" }',
  ];
  const project = await hclProject(...blocks);
  writeFiles(project.folder, { "prompt.j2": "{{ transcript }} zebra {{ zebra_name }}" });
  const first = await project.ok("plan --engine-json policy.json");
  expect(first).toContain('"plain"');
  const policy = () => readFileSync(join(project.folder, "policy.json"), "utf8");
  const outputs = [first, policy()];
  project.write(
    ...blocks,
    dataScorer("d", { slug: "evalform_scorer.s.slug" }),
    'output "changed" { value = upper(data.evalform_scorer.d.prompt_template) }',
  );
  outputs.push(await project.apply());
  writeFiles(project.folder, { "prompt.j2": "{{ transcript }} zebra" });
  outputs.push(await project.ok("plan --engine-json policy.json"), policy());
  expect(outputs.join("\n").match(/.{0,60}zebra/gi)).toBeNull();
});

describe("a quote is shown only on proof", () => {
  const ADDRESS = "evalform_scorer.s";
  const values = { name: "Tone", slug: "tone-1", config_hash: "h", prompt_template: "Rate" };
  const entry = { address: ADDRESS, mode: "managed", type: "evalform_scorer" };
  const changing = (marks = {}) => [
    { ...entry, change: { actions: ["update"], before: values, after: values, ...marks } },
  ];
  const stored = (...resources) => ({ values: { root_module: { resources } } });
  const reader = { ...entry, address: `data.${ADDRESS}`, mode: "data", values };
  const shows = (plan, from, circumstances = {}, address = ADDRESS) =>
    viewsOf(withDerivedMarks(plan), circumstances)(address)({ text: "", standIn: "", from });

  test("which the state alone does not give", () => {
    expect(shows({ resource_changes: changing() }, ["name"])).toBe(true);
    expect(shows({ prior_state: stored({ ...entry, values }) }, ["name"])).toBe(false);
  });

  test("which a scorer's name lacks wherever Studio has moved it in a live eval", () => {
    const attaching = (...slugs) => ({
      definitions: slugs.map((slug) => ({ scorer: { slug, name: slug } })),
    });
    const marks = { definitions: [{}, { scorer: true }] };
    const change = {
      before: attaching("open", "secret"),
      after: attaching("secret"),
      before_sensitive: marks,
    };
    const liveEval = { address: "l", mode: "managed", type: "evalform_live_eval" };
    const plan = {
      resource_drift: [{ ...liveEval, change }],
      resource_changes: [{ ...liveEval, change: { before: change.after, after: null } }],
    };
    expect(shows(plan, ["definitions", 0, "scorer", "name"], {}, "l")).toBe(false);
  });

  test("which an apply lacks for what the plan did not know", () => {
    const plan = { resource_changes: changing({ after_unknown: { prompt_template: true, slug: true } }) };
    expect(
      [["name"], ["prompt_template"], undefined].map((from) => shows(plan, from, { applied: true })),
    ).toEqual([true, false, false]);
  });

  test("which a data source lacks, if a resource or another stack may mark its scorer", () => {
    const secret = changing({ after_sensitive: { prompt_template: true } });
    expect(shows({ prior_state: stored({ ...reader }) }, { prompt: "h" })).toBe(true);
    expect(shows({ prior_state: stored({ ...reader }) }, { prompt: "h" }, { besideOthers: true })).toBe(
      false,
    );
    expect(
      shows({ prior_state: stored({ ...reader }), resource_changes: secret }, undefined, {}, reader.address),
    ).toBe(false);
  });
});
