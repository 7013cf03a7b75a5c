// The checks reach the user through the plain engine, before any write. test/model has each case.
import {
  attach,
  dataScorer,
  liveEval,
  prompted,
  scorer,
  selectors,
  studioEdit,
  studioScorer,
  text,
} from "../support/hcl";
import { newStack, textOf } from "../support/stack";

test("a renamed variable fails the plan, whether the scorer is new or not", async () => {
  const stack = await newStack();
  const blocks = (variable: string) => [
    prompted("s", `{{ transcript }}\nPolicy: {{ ${variable} }}`),
    liveEval("Refunds", [attach("s", { mapping: '{ policy = "app.policy" }' })]),
  ];
  const whenNew = await stack.write(...blocks("polcy")).refuses(["unknown-variable", "unmapped-variable"]);
  expect(textOf(whenNew, "unknown-variable")).toMatch(
    /the mapping's key is not a variable.*at definitions\[0\]\.mapping\./s,
  );
  expect(textOf(whenNew, "unmapped-variable")).toContain("line 2, column 12.\nMap it");
  expect(whenNew.findings[0]!.address).toBe("evalform_live_eval.Refunds");

  await stack.given(...blocks("policy"));
  await stack.write(...blocks("rules")).refuses(["unknown-variable", "unmapped-variable"]);
});

test("a call, bare text and the span's duration are plan errors, unless allowed", async () => {
  const stack = await newStack();
  const filters = { selectors: selectors("has(tags, 'x')", "a = 1 ADN b = 2", "duration_ns > 5") };
  stack.write(scorer("s"), liveEval("l", [attach("s")], filters));
  await stack.refuses(["dead-filter-term", "dead-filter-term", "not-an-attribute"]);
  await stack.given(
    scorer("s"),
    liveEval("l", [attach("s")], { ...filters, allow: '["dead-filter-term", "not-an-attribute"]' }),
  );
});

test("each warning stands once in a plan", async () => {
  const stack = await newStack({
    models: [{ id: "old", capabilities: { completion_chat: true }, deprecation: "2027-06-01T00:00:00Z" }],
  });
  const blocks = (output_spec: string) => [
    prompted("s", "Is it good?", { model: text("old"), output_spec }),
    liveEval("all", [attach("s")], { selectors: "[{}]" }),
    liveEval("some", [attach("s")], { allow: '["blind-judge", "scale-changed"]' }),
  ];
  await stack.given(...blocks('{ type = "boolean" }'));
  const plan = await stack.write(...blocks('{ type = "numeric", min = 1, max = 5 }')).plan();
  expect(plan.warnings).toEqual([
    "all-traffic",
    "blind-judge",
    "deprecated-model",
    "double-scoring",
    "scale-changed",
  ]);
  expect(textOf(plan, "all-traffic")).toContain("every span will be judged");
  expect(textOf(plan, "scale-changed")).toContain("changes its scale");
});

test("a deferred data source is a version that nobody could review", async () => {
  const stack = await newStack();
  const slug = studioScorer(stack.workspace, "theirs");
  const blocks = (input: number, allow?: string) => [
    `resource "terraform_data" "x" { input = ${input} }`,
    dataScorer("theirs", { name: text("theirs"), depends_on: "[terraform_data.x]" }),
    liveEval("l", [attach("data.theirs")], { allow }),
  ];
  await stack.write(...blocks(1)).refuses(["unknown-version"]);

  await stack.given(...blocks(1, '["unknown-version"]'));
  await stack.write(...blocks(2, '["unknown-version"]')).converges([]);
  studioEdit(stack.workspace, slug, "Edited: {{ transcript }}");
  await stack.write(...blocks(3)).refuses(["unknown-version"]);
});

test("a value that is unknown in the plan is checked once it is known", async () => {
  const stack = await (await newStack()).given(scorer("s"), liveEval("l", [attach("s")]));
  const blocks = (filter: string) => [
    `resource "terraform_data" "x" { input = ${text(filter)} }`,
    scorer("s", { description: '"id ${terraform_data.x.id}"' }),
    liveEval("l", [attach("s")], { selectors: "[{ filter = terraform_data.x.output }]" }),
  ];
  expect(await stack.write(...blocks("service_name = 'x'")).plan()).toMatchObject({
    errors: [],
    warnings: ["not-checked"],
  });
  expect((await stack.applySaved()).errors).toEqual(["not-an-attribute"]);
  expect(stack.writes()).toEqual([["PATCH", "scorers", expect.anything()]]);
  await stack
    .write(...blocks("a = 1"))
    .converges([["PUT", "pipelines", { selectors: [{ source_kind: "span", filter: "a = 1" }] }]]);
});

test("the engine's own validate reports what needs no other resource", async () => {
  const stack = await newStack();
  const { code, output } = await stack
    .write(prompted("s", "{% for x in y %}{% endfor %}"))
    .run("validate", "-no-color");
  expect({ code, output }).toEqual({
    code: 1,
    output: expect.stringMatching(/forbidden-tag.*prompt_template =/s),
  });
  expect(stack.workspace.requests).toEqual([]);
});

test("the examples of Mistral's pages on scorers and live evals apply", async () => {
  const stack = await newStack();
  const prompt =
    "You grade customer-support answers.\nScore 1 (useless) to 5 (fully resolves the question).\n\nProduct: {{ product }}";
  const filters = selectors(
    'gen_ai.operation.name = "chat" AND service.name = "support-bot"',
    'gen_ai.request.model = "mistral-large-latest" gen_ai.usage.output_tokens > 500',
    'NOT (service.name IN ("api", "worker") OR app.customer_id NOT EXISTS)',
    "app.stars BETWEEN 1 AND 5",
  );
  const definition = {
    mapping: '{ product = "app.product_name" }',
    sampling: '{ type = "probabilistic", percentage = 20 }',
  };
  stack.write(
    prompted("Helpfulness", prompt, {
      output_spec: '{ type = "numeric", min = 1, max = 5 }',
      params: "{ temperature = 0, random_seed = 42 }",
    }),
    liveEval("support", [attach("Helpfulness", definition)], { selectors: filters, enabled: true }),
  );
  const run = await stack.converges([
    ["POST", "scorers", expect.anything()],
    ["POST", "pipelines", expect.anything()],
  ]);
  // That prompt never includes the conversation.
  expect(new Set(run.warnings)).toEqual(new Set(["blind-judge"]));
});
