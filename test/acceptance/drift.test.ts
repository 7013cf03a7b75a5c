// Changes made outside the code: before the plan, after it, and at the moment of the write.
import {
  attach,
  CONFIG,
  dataScorer,
  FILTER,
  liveEval,
  prompted,
  runningVersions,
  sampled,
  scorer,
  studioEdit,
  studioScorer,
  text,
} from "../support/hcl";
import { newStack, textOf } from "../support/stack";

const STUDIO = "From Studio: {{ transcript }}";
const V2 = "Judge: {{ transcript }}";
const BASE = [scorer("s"), liveEval("l", [attach("s")])];

test("drift in every field shows as made outside, and is repaired with one write each", async () => {
  const stack = await (await newStack()).given(...BASE);
  const { workspace } = stack;
  const { s, l } = stack.state();
  const params = { temperature: 1 };
  workspace.studio.editScorer(s.slug, {
    name: "x",
    description: "y",
    config: { ...CONFIG, prompt_template: STUDIO, params },
  });
  workspace.studio.updateLiveEval(l.id, {
    name: "x",
    description: "y",
    selectors: [{ source_kind: "span" }],
    definitions: [
      { slug: s.slug, sampling: { type: "probabilistic", percentage: 1 } },
      { slug: studioScorer(workspace, "extra") },
    ],
  });

  await stack.plan();
  const { resource_drift } = JSON.parse((await stack.run("show", "-json", "plan")).output);
  expect(resource_drift).toMatchObject([
    { change: { after: { name: "x", pins: [{ scorer_version: 2 }, { scorer_version: 1 }] } } },
    { change: { after: { name: "x", description: "y", prompt_template: STUDIO, params, version: 2 } } },
  ]);
  await stack.converges([
    ["PATCH", "scorers", { name: "s", description: "", config: CONFIG }],
    [
      "PUT",
      "pipelines",
      {
        name: "l",
        description: null,
        selectors: [{ source_kind: "span", filter: FILTER }],
        definitions: [{ slug: s.slug }],
      },
    ],
  ]);
  expect(runningVersions(workspace, "l")).toEqual({ [s.slug]: 3 });
});

test("a prompt edited in Studio is restored without touching the live eval that never ran it", async () => {
  const stack = await (await newStack()).given(...BASE);
  studioEdit(stack.workspace, stack.state().s.slug, STUDIO);
  await stack.converges([["PATCH", "scorers", { config: CONFIG }]]);
});

test("a scorer that Studio attached twice is attached once again", async () => {
  const stack = await (await newStack({ readings: { repeatedScorer: "accepted" } })).given(...BASE);
  const { slug } = stack.state().s;
  const definitions = [{ slug }, { slug, sampling: { type: "probabilistic" as const, percentage: 1 } }];
  stack.workspace.studio.updateLiveEval(stack.state().l.id, { definitions });
  await stack.converges([["PUT", "pipelines", { definitions: [{ slug }] }]]);
});

test("drift is seen in a stack large enough to be read from list pages", async () => {
  const many = liveEval("l", [attach("s")], {
    count: 40,
    name: '"l${count.index}"',
    allow: '["double-scoring"]',
  });
  const stack = await (await newStack()).given(scorer("s"), many);
  const all = stack.workspace.studio.liveEvals();
  for (const { id } of all.slice(1)) stack.workspace.studio.updateLiveEval(id, { description: "x" });
  stack.workspace.studio.deleteLiveEval(all[0]!.id);
  const { changes } = await stack.plan();
  expect(Object.values(changes).sort()).toEqual(["create", ...Array(39).fill("update")]);
  expect(stack.workspace.requests.length).toBeLessThan(30);
});

test("another team's scorer moves with a change beside it, and only as far as the plan showed", async () => {
  const stack = await newStack();
  const b = studioScorer(stack.workspace, "b");
  const blocks = (percentage: number) => [
    scorer("a"),
    dataScorer("b"),
    liveEval("l", [attach("a", sampled(percentage)), attach("data.b")]),
  ];
  await stack.given(...blocks(10));
  studioEdit(stack.workspace, b, V2);
  await stack.write(...blocks(20)).plan();
  expect((await stack.planned("evalform_live_eval.l")).after.pins).toMatchObject([
    { scorer_version: 1 },
    { scorer_version: 2 },
  ]);

  studioEdit(stack.workspace, b, STUDIO);
  const run = await stack.applySaved();
  expect(run.errors).toEqual(["moved-since-plan"]);
  expect(textOf(run, "moved-since-plan")).toContain("a scorer has gone from v2 to v3");
  expect(stack.writes()).toEqual([]);
});

test("an edit between plan and apply stops each kind of write, in our words", async () => {
  const stack = await (
    await newStack()
  ).given(...BASE, scorer("t"), liveEval("m", [attach("t")]), liveEval("n", [attach("t")]));
  const { s, m, n } = stack.state();
  await stack
    .write(
      prompted("s", V2),
      BASE[1]!,
      scorer("t"),
      liveEval("m", [attach("t")], { description: text("new") }),
    )
    .plan();
  studioEdit(stack.workspace, s.slug, STUDIO);
  for (const { id } of [m, n]) stack.workspace.studio.updateLiveEval(id, { enabled: false });
  expect((await stack.applySaved()).errors).toEqual(Array(3).fill("moved-since-plan"));
  expect(stack.writes()).toEqual([]);
});

test("an edit while a write waits out a rate limit stops it too", async () => {
  const stack = await (await newStack()).given(...BASE);
  const before = () => studioEdit(stack.workspace, stack.state().s.slug, STUDIO);
  stack.workspace.inject({ method: "PUT", status: 429, before });
  const run = await stack.write(scorer("s"), liveEval("l", [attach("s", sampled(5))])).apply();
  expect(run.errors).toEqual(["moved-since-plan"]);
  expect(Object.values(runningVersions(stack.workspace, "l"))).toEqual([1]);
});

test("a version that slips in at the moment of the write is reported, and the next apply repairs it", async () => {
  const stack = await (await newStack()).given(...BASE);
  const { slug } = stack.state().s;
  stack.workspace.inject({ method: "PUT", before: () => studioEdit(stack.workspace, slug, STUDIO) });
  const run = await stack.write(scorer("s"), liveEval("l", [attach("s", sampled(5))])).apply();
  expect(run.errors).toEqual(["not-as-planned"]);
  expect(stack.state().l.pins).toMatchObject([{ scorer_version: 2 }]);
  await stack.converges([
    ["PATCH", "scorers", { config: CONFIG }],
    ["PUT", "pipelines", expect.anything()],
  ]);
});

test("a live eval deleted in Studio is created again, and a 404 on DELETE is success", async () => {
  const stack = await (await newStack()).given(...BASE);
  const { id, pins } = stack.state().l;
  stack.workspace.studio.deleteLiveEval(id);
  const run = await stack.converges([["POST", "pipelines", expect.anything()]]);
  expect(textOf(run, "deleted-outside")).toMatch(
    new RegExp(`new result names.*${pins[0].evaluation_name}`, "s"),
  );

  stack.workspace.inject({
    method: "DELETE",
    before: () => stack.workspace.studio.deleteLiveEval(stack.state().l.id),
  });
  await stack.write(scorer("s")).converges([["DELETE", "pipelines", undefined]]);
});
