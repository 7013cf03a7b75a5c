// No takeover, and no object with two owners.
import {
  attach,
  dataScorer,
  importing,
  liveEval,
  scorer,
  studioLiveEval,
  studioScorer,
  text,
} from "../support/hcl";
import { newStack, textOf } from "../support/stack";

test("a name that is taken stops a create and a rename, and the message gives the ways out", async () => {
  const stack = await newStack();
  const slug = studioScorer(stack.workspace, "Qualité".normalize("NFD"));
  const id = studioLiveEval(stack.workspace, "Theirs", slug);
  const [sameScorer, sameLiveEval] = [{ name: text("Qualité") }, { name: text("theirs") }];

  const create = await stack
    .write(scorer("a", sameScorer), scorer("s"), liveEval("l", [attach("s")], sameLiveEval))
    .refuses(["name-taken", "name-taken"]);
  for (const part of [slug, id, "import {", "importFrom", "moved {", "data source", "two applies"]) {
    expect(textOf(create, "name-taken")).toContain(part);
  }
  await stack.given(scorer("a"), scorer("s"), liveEval("l", [attach("s")]));
  await stack
    .write(scorer("a", sameScorer), scorer("s"), liveEval("l", [attach("s")], sameLiveEval))
    .refuses(["name-taken", "name-taken"]);
});

test("a name that is taken after the plan stops the apply", async () => {
  const stack = await (await newStack()).given(scorer("old"));
  await stack.write(scorer("s"), scorer("old", { name: text("new") })).plan();
  for (const name of ["s", "new"]) studioScorer(stack.workspace, name);
  expect((await stack.applySaved()).errors).toEqual(["name-taken", "name-taken"]);
  expect(stack.writes()).toEqual([]);
});

test("two resources may not claim one new name, or one object", async () => {
  const stack = await newStack();
  await stack.write(scorer("a", { count: 2 })).refuses(["claimed-twice"]);

  const slug = studioScorer(stack.workspace, "s");
  const id = studioLiveEval(stack.workspace, "l", slug);
  stack.write(
    scorer("s"),
    scorer("t", { name: text("s") }),
    importing("evalform_scorer.s", slug),
    importing("evalform_scorer.t", slug),
  );
  await stack.refuses(["claimed-twice"]);

  // One owner would delete what the other keeps.
  await stack.given(
    dataScorer("s"),
    liveEval("l", [attach("data.s")]),
    importing("evalform_live_eval.l", id),
  );
  stack.write(
    dataScorer("s"),
    liveEval("m", [attach("data.s")], { name: text("l") }),
    importing("evalform_live_eval.m", id),
  );
  await stack.refuses(["claimed-twice"]);
});

test("scorers of one name that are already in state stay legal", async () => {
  const stack = await newStack();
  const imports = ["a", "b"].map((address) =>
    importing(`evalform_scorer.${address}`, studioScorer(stack.workspace, "Tone")),
  );
  await stack
    .write(scorer("a", { name: text("Tone") }), scorer("b", { name: text("Tone") }), ...imports)
    .converges([]);
});

test("the exact name is found among 120 that match, and two exact ones are an error", async () => {
  const stack = await newStack({ readings: { listOrder: "newest-first" } });
  const slug = studioScorer(stack.workspace, "Tone");
  for (let index = 0; index < 120; index++) studioScorer(stack.workspace, `Tone ${index}`);
  await stack.given(dataScorer("Tone"));
  expect(stack.state().Tone.slug).toBe(slug);
  await stack.write(scorer("Tone")).refuses(["name-taken"]);

  const twin = studioScorer(stack.workspace, "Tone");
  const run = await stack.write(dataScorer("Tone")).refuses(["ambiguous-name"]);
  expect(textOf(run, "ambiguous-name")).toContain([slug, twin].sort().join(", "));
});

test("a scorer and its attachment go in one apply, and come back by import", async () => {
  const both = [scorer("a"), scorer("s"), liveEval("l", [attach("a"), attach("s")])];
  const stack = await (await newStack()).given(...both);
  const { a, s } = stack.state();
  await stack
    .write(scorer("a"), liveEval("l", [attach("a")]))
    .converges([["PUT", "pipelines", { definitions: [{ slug: a.slug }] }]]);

  expect(textOf(await stack.write(...both).refuses(["name-taken"]), "name-taken")).toContain(
    `id = "${s.slug}"`,
  );
  await stack
    .write(...both, importing("evalform_scorer.s", s.slug))
    .converges([["PUT", "pipelines", expect.anything()]]);
  expect(stack.workspace.studio.scorers()).toHaveLength(2);
});

test("replacements and a swap of names fail with nothing written", async () => {
  const blocks = (l: object = {}, m: object = {}) => [
    scorer("s"),
    liveEval("l", [attach("s")], l),
    liveEval("m", [attach("s")], m),
  ];
  const stack = await (await newStack()).given(...blocks());
  await stack.refuses(["replace-refused"], "-replace=evalform_scorer.s");
  await stack.refuses(["replace-refused"], "-replace=evalform_live_eval.l");
  await stack
    .write(...blocks({ name: text("other") }))
    .refuses(["replace-refused"], "-replace=evalform_live_eval.l");

  const createFirst = liveEval("l", [attach("s")]).replace(
    /}$/,
    "lifecycle { create_before_destroy = true }\n}",
  );
  await stack
    .write(scorer("s"), createFirst, blocks()[2]!)
    .refuses(["replace-refused"], "-replace=evalform_live_eval.l");
  await stack
    .write(...blocks({ name: text("m") }, { name: text("l") }))
    .refuses(["name-taken", "name-taken"]);

  await stack.write(...blocks()).run("taint", "evalform_live_eval.l");
  expect((await stack.apply()).errors).toEqual([expect.stringMatching(/^(name-taken|replace-refused)$/)]);
  expect(stack.writes()).toEqual([]);
});
