// The live eval's decision table, through the plain engine.
import {
  attach,
  FILTER,
  liveEval,
  prompted,
  runningVersions,
  sampled,
  scorer,
  selectors,
  text,
} from "../support/hcl";
import { newStack, textOf } from "../support/stack";

const V2 = "Judge: {{ transcript }}";
const PATCH = ["PATCH", "scorers", expect.anything()];
const put = (body: object) => ["PUT", "pipelines", body];

test("create, update of single fields, and delete", async () => {
  const stack = await (await newStack()).given(scorer("s"));
  const { slug } = stack.state().s;
  const body = {
    name: "l",
    selectors: [{ source_kind: "span", filter: FILTER }],
    definitions: [{ slug }],
    enabled: true,
  };
  await stack.write(scorer("s"), liveEval("l", [attach("s")])).converges([["POST", "pipelines", body]]);
  const evaluation_name = `judge:${stack.workspace.studio.liveEvals()[0]!.pipeline_configs[0]!.slug}`;
  const pins = [
    { scorer_slug: slug, scorer_version: 1, config_hash: stack.state().s.config_hash, evaluation_name },
  ];
  expect(stack.state().l).toMatchObject({ running: true, pins });

  const named = { name: text("Bot"), description: text("All of it") };
  await stack
    .write(scorer("s"), liveEval("l", [attach("s")], named))
    .converges([put({ name: "Bot", description: "All of it" })]);
  stack.write(scorer("s"), liveEval("l", [attach("s")], { name: named.name, selectors: selectors("a = 1") }));
  await stack.converges([put({ description: null, selectors: [{ source_kind: "span", filter: "a = 1" }] })]);
  expect(stack.state().l.pins).toEqual(pins);

  const deleted = await stack.write(scorer("s")).converges([["DELETE", "pipelines", undefined]]);
  expect(textOf(deleted, "series-ends")).toContain(evaluation_name);
  expect(stack.workspace.studio.liveEvals()).toEqual([]);
});

test("a prompt edit plans the version and the re-pin, which outlives a failed apply", async () => {
  const stack = await (await newStack()).given(scorer("s"), liveEval("l", [attach("s")]));
  const plan = await stack.write(prompted("s", V2), liveEval("l", [attach("s")])).plan();
  expect(plan.changes).toEqual({ "evalform_scorer.s": "update", "evalform_live_eval.l": "update" });
  const rePin = { before: { pins: [{ scorer_version: 1 }] }, after: { pins: [{ scorer_version: 2 }] } };
  expect(await stack.planned("evalform_live_eval.l")).toMatchObject(rePin);

  stack.workspace.inject({ method: "PUT", status: 400 });
  expect((await stack.applySaved()).errors).toEqual(["api-error"]);
  expect((await stack.plan()).changes).toEqual({ "evalform_live_eval.l": "update" });
  expect(await stack.planned("evalform_live_eval.l")).toMatchObject(rePin);
  await stack.converges([put({ definitions: [{ slug: stack.state().s.slug }] })]);
  expect(Object.values(runningVersions(stack.workspace, "l"))).toEqual([2]);
});

test("attachments, mapping and sampling are sent as the whole list", async () => {
  const scorers = [prompted("a", "{{ transcript }} {{ policy }}"), scorer("b")];
  const mapped = (source: string) => attach("a", { mapping: `{ policy = "${source}" }` });
  const stack = await (await newStack()).given(...scorers, liveEval("l", [mapped("app.x")]));
  const a = { slug: stack.state().a.slug, mapping: { policy: "app.y" } };
  const b = {
    slug: stack.state().b.slug,
    sampling: { type: "attribute_hash", attribute: "user.id", percentage: 12.5 },
  };

  await stack.write(...scorers, liveEval("l", [mapped("app.y")])).converges([put({ definitions: [a] })]);
  const cohort = attach("b", {
    sampling: '{ type = "attribute_hash", attribute = "user.id", percentage = 12.5 }',
  });
  await stack
    .write(...scorers, liveEval("l", [cohort, mapped("app.y")]))
    .converges([put({ definitions: [b, a] })]);

  const ended = stack.state().l.pins[1].evaluation_name;
  stack.write(...scorers, liveEval("l", [attach("b", sampled(5))]));
  const run = await stack.converges([
    put({ definitions: [{ ...b, sampling: { type: "probabilistic", percentage: 5 } }] }),
  ]);
  expect(textOf(run, "series-ends")).toContain(ended);
});

test("order, spelling and a version number with the same hash send nothing", async () => {
  const filters = { selectors: selectors("a = 'x' AND b = 1", "c EXISTS") };
  const stack = await (
    await newStack()
  ).given(scorer("a"), scorer("b"), liveEval("l", [attach("a"), attach("b")], filters));
  const { a, b } = stack.state();
  const respelled = liveEval("l", [attach("b"), attach("a")], {
    selectors: selectors("c exists", 'b=1 and a="x"'),
  });
  await stack.write(scorer("a"), scorer("b"), respelled).converges([]);
  expect(stack.state().l.pins).toMatchObject([{ scorer_slug: b.slug }, { scorer_slug: a.slug }]);

  await stack.write(prompted("a", V2), scorer("b"), respelled).apply("-target=evalform_scorer.a");
  await stack.write(scorer("a"), scorer("b"), respelled).converges([PATCH]);
  expect(stack.state()).toMatchObject({ a: { version: 3 }, l: { pins: [{}, { scorer_version: 1 }] } });
});

test("pause and resume, also by removing enabled = false", async () => {
  const blocks = (enabled?: boolean) => [scorer("s"), liveEval("l", [attach("s")], { enabled })];
  const stack = await (await newStack()).given(...blocks());
  await stack.write(...blocks(false)).converges([put({ enabled: false })]);
  expect(stack.state().l.running).toBe(false);
  await stack.write(...blocks()).converges([put({ enabled: true })]);
  await stack.write(...blocks(true)).converges([]);
});

test("a pause made in Studio outlives an unrelated change, but not enabled = true", async () => {
  const stack = await (await newStack()).given(scorer("s"), liveEval("l", [attach("s")]));
  stack.workspace.studio.updateLiveEval(stack.state().l.id, { enabled: false });
  const description = text("new");
  stack.write(scorer("s"), liveEval("l", [attach("s")], { description }));
  expect((await stack.converges([put({ description: "new" })])).warnings).toContain("paused-outside");
  expect(stack.workspace.studio.liveEvals()[0]!.enabled).toBe(false);

  stack.write(scorer("s"), liveEval("l", [attach("s")], { description, enabled: true }));
  await stack.converges([put({ enabled: true })]);
});

describe("hold_version", () => {
  const V1 = "{{ transcript }} {{ policy }}";
  const staging = (variable: string) =>
    liveEval("staging", [attach("s", { mapping: `{ ${variable} = "app.x" }` })], {
      selectors: selectors("env = 1"),
    });
  const production = (variable: string, more: object) =>
    liveEval("production", [attach("s", { mapping: `{ ${variable} = "app.x" }`, ...more }), attach("t")]);

  test("staging follows while production holds, with the mapping of the held version", async () => {
    const stack = await newStack();
    await stack.given(prompted("s", V1), scorer("t"), staging("policy"), production("policy", {}));
    const moved = [prompted("s", "{{ transcript }} {{ rules }}"), scorer("t"), staging("rules")];
    await stack
      .write(...moved, production("policy", { hold_version: 1 }))
      .converges([PATCH, put({ definitions: expect.anything() })]);
    const { slug } = stack.state().s;
    expect([
      runningVersions(stack.workspace, "staging")[slug],
      runningVersions(stack.workspace, "production")[slug],
    ]).toEqual([2, 1]);

    await stack
      .write(...moved, production("rules", { hold_version: 1 }))
      .refuses(["hold-conflict", "unknown-variable", "unmapped-variable"]);
    await stack.write(...moved, production("policy", { hold_version: 7 })).refuses(["hold-unavailable"]);
    const conflict = await stack
      .write(...moved, production("policy", { hold_version: 1, ...sampled(5) }))
      .refuses(["hold-conflict"]);
    expect(textOf(conflict, "hold-conflict")).toMatch(/Release the hold, or hold the scorers beside it/);

    await stack
      .write(...moved, production("rules", { hold_version: 2 }))
      .converges([put({ definitions: expect.anything() })]);
    expect(runningVersions(stack.workspace, "production")[slug]).toBe(2);
  });

  test("a neighbour's new version cannot move a held one", async () => {
    const both = (hold?: number) =>
      liveEval("l", [attach("s", { hold_version: 1 }), attach("t", { hold_version: hold })]);
    const stack = await (await newStack()).given(scorer("s"), scorer("t"), both());
    await stack.write(prompted("s", V2), prompted("t", V2), both()).refuses(["hold-conflict"]);
    await stack.write(prompted("s", V2), prompted("t", V2), both(1)).converges([PATCH, PATCH]);
  });
});
