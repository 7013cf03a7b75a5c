// What `validate --strict` lets pass unchecked, and what it does not.
import { attach, dataScorer, importing, liveEval, scorer, text } from "../../support/hcl";
import { hclProject } from "../../support/project";

const FOREIGN = ['resource "cloudy_bucket" "b" {}', 'variable "unset" {}'];

test("--strict passes what only a plan can check", async () => {
  const project = await hclProject(
    ...FOREIGN,
    dataScorer("shared"),
    scorer("own"),
    importing("evalform_scorer.own", "own"),
    liveEval("held", ["{ scorer = data.evalform_scorer.shared.ref, hold_version = 1 }", attach("own")]),
    `data "evalform_live_eval" "theirs" { name = ${text("Theirs")} }`,
    'output "pins" { value = data.evalform_live_eval.theirs.pins }',
  );
  const stdout = await project.ok("validate --strict");
  expect(stdout).toMatch(/^Left to plan:[^]*cloudy_bucket\.b[^]*held versions[^]*\nValid\.\n/);
});

test("--strict fails for each resource of ours that went unchecked", async () => {
  const project = await hclProject(
    ...FOREIGN,
    scorer("known"),
    scorer("prompt", { prompt_template: "var.unset" }),
    scorer("name", { name: "cloudy_bucket.b.id" }),
    scorer("count", { count: "length(cloudy_bucket.b.id)" }),
    liveEval("filter", [attach("known")], { selectors: "[{ filter = var.unset }]" }),
    liveEval("name", [attach("known")], { name: "var.unset" }),
    liveEval("ref", ["{ scorer = var.unset }"]),
  );
  const { code, stdout } = await project.run("validate --strict --format json");
  const gaps = JSON.parse(stdout).diagnostics.filter((it) => it.code === "not-checked" && !it.deferred);
  expect(code).toBe(1);
  expect(new Set(gaps.map((it) => it.address))).toEqual(
    new Set([
      ...["prompt", "name", "count"].map((it) => `evalform_scorer.${it}`),
      ...["filter", "name", "ref"].map((it) => `evalform_live_eval.${it}`),
    ]),
  );
});
