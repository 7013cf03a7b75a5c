// Users' own tests, as scripts that import the built package.
import { asLines, batchesOf } from "../inputs/spans";
import { MAPPING, stackOf } from "../inputs/stack";
import type { Group } from "../trial";

const INPUTS = `const { scorers, liveEvals } = require("./stack.json");
const lines = require("node:fs").readFileSync("spans.jsonl", "utf8").trim().split("\\n");`;

const CORE = `${INPUTS}
const { parseFilter, parseTemplate } = require("evalform/core");
const prompts = new Map(scorers.map(({ id, prompt }) => [id, parseTemplate(prompt)]));
const mistakes = [...prompts.values()].flatMap((it) => [...it.placeholders(), ...it.faults()]);
const filters = liveEvals.map(({ filter }) => parseFilter(filter));
let rendered = 0;
for (const { resource, scopeSpans } of lines.flatMap((line) => JSON.parse(line).resourceSpans))
  for (const span of scopeSpans[0].spans) {
    const attributes = Object.fromEntries([...resource.attributes, ...span.attributes]
      .map(({ key, value }) => [key, value.stringValue ?? Number(value.intValue)]));
    for (const { scorers } of liveEvals.filter((_, at) => filters[at].matches(attributes)))
      for (const id of scorers) if (prompts.get(id).render({ attributes, variables: { policy: "30 days" } })) rendered++;
  }
console.log(mistakes.length ? 0 : rendered);`;

const TESTING = `${INPUTS}
require("evalform/testing").startWorkspace({ judge: { serverUrl: process.env.EVALFORM_JUDGE_URL } }).then(async (workspace) => {
  const { studio, url, apiKey } = workspace;
  const slugs = new Map(scorers.map(({ id, name, model, prompt, output }) =>
    [id, studio.createScorer({ name, config: { model, prompt_template: prompt, output_spec: output } }).slug]));
  for (const { name, filter, scorers } of liveEvals) {
    const definitions = scorers.map((id) => ({ slug: slugs.get(id), mapping: ${JSON.stringify(MAPPING)} }));
    studio.createLiveEval({ name, selectors: [{ source_kind: "span", filter }], definitions });
  }
  const headers = { authorization: "Bearer " + apiKey, "content-type": "application/json" };
  for (const body of lines) await (await fetch(url + "/telemetry/v1/traces", { method: "POST", headers, body })).text();
  console.log((await workspace.scored()).scored);
  await workspace.close();
});`;

export const library: Group = {
  ways: ["library"],
  scores: true,
  async run(trial) {
    const [stack, spans] = [stackOf(trial.random, trial.resources), 200 * trial.scale];
    const lines = asLines(batchesOf(trial.random, stack, spans, 1000));
    trial.write({
      "stack.json": JSON.stringify(stack),
      "spans.jsonl": lines,
      "core.js": CORE,
      "testing.js": TESTING,
    });
    trial.size = `${spans} spans`;
    // Each span has two judges, and a filter leaves out few.
    const most = (output: string): boolean => parseInt(output) > 1.8 * spans;
    await trial.time("evalform/core: check, match and render", [process.execPath, "core.js"], most);
    await trial.time("evalform/testing: ingest and score", [process.execPath, "testing.js"], most);
  },
};
