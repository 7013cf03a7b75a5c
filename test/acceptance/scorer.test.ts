// The scorer's decision table, through the plain engine.
import { writeFiles } from "../support/cli";
import {
  attach,
  CONFIG,
  dataScorer,
  importing,
  liveEval,
  prompted,
  scorer,
  studioScorer,
  text,
} from "../support/hcl";
import { newStack, Stack, textOf } from "../support/stack";

const POST = ["POST", "scorers", expect.anything()];
const POST_LIVE_EVAL = ["POST", "pipelines", expect.anything()];

test("create, new-version, update and forget", async () => {
  const stack = await newStack();
  await stack
    .write(scorer("s"))
    .converges([["POST", "scorers", { name: "s", kind: "llm_judge", config: CONFIG }]]);
  const { slug } = stack.state().s;

  const prompt = "{{ transcript }} by {{ policy }}\n";
  await stack.write(prompted("s", prompt)).plan();
  expect(await stack.planned("evalform_scorer.s")).toMatchObject({
    before: { version: 1 },
    after: { version: 2, slug },
  });
  await stack.converges([["PATCH", "scorers", { config: { ...CONFIG, prompt_template: prompt } }]]);
  expect(stack.state().s).toMatchObject({ id: slug, version: 2, variables: ["policy"] });

  stack.write(prompted("s", prompt, { name: text("Tone"), description: text("Polite?") }));
  await stack.converges([["PATCH", "scorers", { name: "Tone", description: "Polite?" }]]);
  await stack
    .write(prompted("s", prompt, { name: text("Tone") }))
    .converges([["PATCH", "scorers", { description: "" }]]);
  expect(stack.state().s).toMatchObject({ slug, version: 2 });

  const forgotten = await stack.write().converges([]);
  expect(textOf(forgotten, "scorer-kept")).toContain("stays in the workspace");
  expect(stack.workspace.studio.scorers()).toHaveLength(1);
});

test("both resources import by id and by name, with no write", async () => {
  const stack = await newStack();
  const params = { params: "{ temperature = 0.7 }" };
  await stack.given(
    scorer("a", params),
    scorer("b"),
    liveEval("l", [attach("a")]),
    liveEval("m", [attach("b")]),
  );
  const created = stack.state();

  const other = new Stack(stack.workspace);
  other.write(
    ...[scorer("a", params), scorer("b"), liveEval("l", [attach("a")]), liveEval("m", [attach("b")])],
    importing("evalform_scorer.a", created.a.slug),
    importing("evalform_scorer.b", "b"),
    importing("evalform_live_eval.l", created.l.id),
    importing("evalform_live_eval.m", "m"),
  );
  await other.converges([]);
  expect(other.state()).toEqual(created);
});

test("a data source finds another team's scorer by name or slug, and says when there is none", async () => {
  const stack = await newStack();
  const [a, b] = [studioScorer(stack.workspace, "a"), studioScorer(stack.workspace, "b")];
  stack.write(
    dataScorer("a"),
    dataScorer("b", { slug: text(b) }),
    liveEval("l", [attach("data.a"), attach("data.b")]),
  );
  await stack.converges([
    ["POST", "pipelines", expect.objectContaining({ definitions: [{ slug: a }, { slug: b }] })],
  ]);
  await stack
    .write(dataScorer("A"), dataScorer("c", { slug: text("c-00000000") }))
    .refuses(["not-found", "not-found"]);
  await stack.write(dataScorer("a", {})).refuses(["invalid-value"]);
});

test("a prompt file as other editors save it plans nothing", async () => {
  const stack = await newStack();
  const clean = `Évalue:\n{{ transcript }}\n${"Be strict.\n".repeat(40)}`;
  writeFiles(stack.folder, { "p.j2": `\uFEFF${clean.replaceAll("\n", "\r\n")}` });
  stack.write(scorer("s", { prompt_template: 'file("p.j2")' }), liveEval("l", [attach("s")]));
  const config = { ...CONFIG, prompt_template: clean };
  await stack.converges([["POST", "scorers", expect.objectContaining({ config })], POST_LIVE_EVAL]);

  for (const saved of [clean, clean.normalize("NFD").trimEnd()]) {
    writeFiles(stack.folder, { "p.j2": saved });
    await stack.isSettled();
  }
  writeFiles(stack.folder, { "p.j2": Buffer.from(clean, "latin1") });
  expect((await stack.plan()).errors).toEqual([expect.stringMatching(/p\.j2.*not valid UTF-8/s)]);
});

test("numbers finer than a double settle, and a seed is kept exactly or refused", async () => {
  const stack = await newStack();
  const blocks = (seed: string, description = "") => [
    scorer("s", {
      description: text(description),
      params: `{ temperature = 1 - 0.99, top_p = 0.1, random_seed = ${seed} }`,
      output_spec: '{ type = "numeric", min = -1/3, max = 1e30 }',
    }),
    liveEval("l", [attach("s", { sampling: '{ type = "probabilistic", percentage = 100/3 }' })]),
  ];
  const refused = await stack.write(...blocks("9007199254740993")).refuses(["invalid-value"]);
  expect(textOf(refused, "invalid-value")).toContain("params.random_seed");

  await stack.write(...blocks("9007199254740991")).converges([POST, POST_LIVE_EVAL]);
  expect(stack.workspace.studio.scorers()[0]!.latest_version.config.params).toMatchObject({
    random_seed: 2 ** 53 - 1,
  });
  await stack
    .write(...blocks("9007199254740991", "new"))
    .converges([["PATCH", "scorers", { description: "new" }]]);
});

test("empty values are the same as none", async () => {
  const stack = await newStack();
  const description = text("");
  stack.write(
    scorer("s", { description, params: "{}" }),
    liveEval("l", [attach("s", { mapping: "{}" })], { description }),
  );
  await stack.converges([
    ["POST", "scorers", { name: "s", kind: "llm_judge", config: CONFIG }],
    POST_LIVE_EVAL,
  ]);
  await stack.write(scorer("s"), liveEval("l", [attach("s")])).converges([]);
});

test("text with white space at its ends settles, whether or not the server trims it", async () => {
  const stack = await newStack({ readings: { text: "trimmed" } });
  const padded = { name: text(" Tone "), description: text("Polite?\n") };
  stack.write(prompted("s", "\n {{ transcript }} \n", padded), liveEval("l", [attach("s")], padded));
  await stack.converges([POST, POST_LIVE_EVAL]);
});

test("state of a later format is refused and left alone", async () => {
  const stack = await (await newStack()).given(scorer("s"));
  const later = stack.stateText().replace(/"schema_version": ?0/, '"schema_version": 7');
  writeFiles(stack.folder, { "terraform.tfstate": later });
  expect((await stack.plan()).errors).toEqual([expect.stringMatching(/newer/)]);
  expect(stack.stateText()).toBe(later);
});
