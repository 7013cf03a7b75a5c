import { liveEvalDataSource } from "../../provider/resources/live-eval/data";
import { scorerResource } from "../../provider/resources/scorer";
import { scorerDataSource } from "../../provider/resources/scorer/data";
import { openSession } from "./sequences/session";
import { studioScorer } from "../support/hcl";
import { promptOf } from "./sequences/world";
import { openWorld } from "./support";

async function contextFor(api, report = () => undefined) {
  return {
    session: await openSession(api),
    report,
  };
}

describe.each(["all", "lists", "objects"])("when %s reads lag behind writes", (laggingReads) => {
  const open = () => openWorld({ readings: { readLagMs: 150, laggingReads } }, { lagMs: 400 });

  test("apply, destroy and apply follow each other at once", async () => {
    const { workspace, world, apply } = await open();
    await apply();
    await apply(new Map([...world.code()].filter(([address]) => address.startsWith("s"))));
    expect(workspace.studio.liveEvals()).toEqual([]);
    await apply();
    expect([workspace.studio.scorers().length, workspace.studio.liveEvals().length]).toEqual([3, 2]);
  });

  test("a change is no drift, and taking it back is written", async () => {
    const { workspace, world, plan, apply } = await open();
    await apply();
    for (const variant of [2, 1, 2]) {
      world.editCode({ kind: "filter", liveEval: "l1", variant });
      await apply();
      expect(workspace.studio.liveEvals().find(({ name }) => name === "l1").selectors[0].filter).toContain(
        `${variant}`,
      );
    }
    expect((await plan()).changes).toEqual(new Map());
  });

  test("another stack's data source reads the new version, by the new name", async () => {
    const { api, world, apply } = await open();
    await apply();
    world.editCode({ kind: "prompt", scorer: "s1", variant: 2 });
    world.editCode({ kind: "rename", resource: "s1" });
    world.blocks.l1.present = world.blocks.l2.present = false;
    await apply();
    const read = await scorerDataSource.read(await contextFor(api), {
      name: world.blocks.s1.name,
      slug: null,
    });
    expect(read).toMatchObject({ version: 2, prompt_template: promptOf(2) });
  });

  test("another stack's data source finds a live eval that was just made", async () => {
    const { api, engine, apply } = await open();
    await apply();
    const read = await liveEvalDataSource.read(await contextFor(api), { name: "l1", id: null });
    expect(read.id).toBe(engine.state.get("l1").state.id);
  });

  test("a twin made just before ours is reported", async () => {
    const { workspace, api, plan } = await open();
    const planned = (await plan()).changes.get("s1");
    workspace.inject({ method: "POST", before: () => studioScorer(workspace, "s1") });
    const report = jest.fn();
    await scorerResource.create(await contextFor(api, report), planned);
    expect(report).toHaveBeenCalledWith(expect.objectContaining({ code: "twin-scorer" }));
  });

  test("a delete whose reply is lost succeeds", async () => {
    const { workspace, engine, apply } = await open();
    await apply();
    workspace.inject({ method: "DELETE", drop: true, commit: true });
    await apply(new Map());
    expect([engine.state.size, workspace.studio.liveEvals()]).toEqual([0, []]);
  });
});

test("without lag nothing waits, not even for a live eval that was deleted as soon as it was made", async () => {
  const { workspace, engine, plan, apply } = await openWorld();
  await apply();
  workspace.studio.deleteLiveEval(engine.state.get("l1").state.id);
  expect([...(await plan()).changes.keys()]).toEqual(["l1"]);
  await apply(new Map());
});

test("state that does not say when it was written opens", async () => {
  const { engine, world, plan, apply } = await openWorld();
  await apply();
  for (const { memory } of engine.state.values()) delete memory.written;
  expect((await plan()).changes).toEqual(new Map());
  world.editCode({ kind: "prompt", scorer: "s1", variant: 2 });
  await apply();
});

test("a stop ends the wait for a write to show, and the scorer is kept", async () => {
  const { workspace, transport, engine, plan } = await openWorld({ readings: { readLagMs: 3_000_000 } });
  workspace.inject({
    method: "POST",
    after: () => workspace.inject({ skip: 1, after: () => transport.stop() }),
  });
  await engine.apply(await plan());
  expect([...engine.state.keys()]).toEqual(["s2"]);
});

test("a stop ends the search for a create whose reply was lost", async () => {
  const { workspace, transport, engine, plan } = await openWorld({}, { searchMs: 3_000_000 });
  const after = () => workspace.inject({ skip: 1, after: () => transport.stop() });
  workspace.inject({ method: "POST", status: 500, after });
  expect([...(await engine.apply(await plan())).values()]).toMatchObject([{ code: "outcome-unknown" }]);
});

test("a scorer that its own workspace keeps denying is the API's error, and not the key's", async () => {
  const { workspace, engine, world, apply } = await openWorld({}, { lagMs: 0 });
  await apply();
  workspace.inject({ path: "scorers/s1", status: 404, times: Infinity });
  const { errors } = await engine.plan(world.code());
  expect([...errors.values()].map(({ code }) => code)).toEqual(["api-error"]);
});
