import fc from "fast-check";
import { chanceOfAtMost } from "../../../src/features/status/chance";
import { remarksOn } from "../../../src/features/status/render/words";
import { seededRandom } from "../../../src/judging/spans/reservoir";
import { liveEval } from "../../workspace/support";
import { span } from "../../workspace/traffic";
import { times, useClock, world } from "./world";

// A small sample is quick to pass.
jest.mock("../../../src/api/spans", () => {
  const real = jest.requireActual("../../../src/api/spans");
  return {
    ...real,
    sampleSpans: (transport, seconds, visit) => real.sampleSpans(transport, seconds, visit, 400),
  };
});

const wait = useClock();
const [good, bad] = [{ Accuracy: "4" }, {}];

async function running(sampling = null) {
  jest.spyOn(Math, "random").mockImplementation(seededRandom());
  const scene = await world();
  const { id } = scene.studio.createLiveEval(
    liveEval("", { definitions: [{ slug: scene.accuracy, sampling }] }),
  );
  wait(10);
  return {
    ...scene,
    id,
    /** Sends the spans in each of `hours`. */
    async hourly(hours, ...spans) {
      for (let hour = 0; hour < hours; hour++) {
        wait(55);
        await scene.send(...spans);
        wait(5);
      }
    },
    state: async () => (await scene.judge(scene.hosted)).state,
  };
}

test("steady partial failure is degraded, even if the last calls failed", async () => {
  const { hourly, judge, hosted, send } = await running();
  await hourly(5, ...times(10, good), ...times(10, bad));
  await send(bad, bad, bad);
  wait(5);
  expect(await judge(hosted)).toMatchObject({ state: "degraded", shortfall: { scored: 50, expected: 103 } });
});

test("a good day does not hide bad last hours", async () => {
  const { hourly, state } = await running();
  await hourly(4, ...times(80, good));
  await hourly(2, good, ...times(9, bad));
  expect(await state()).toBe("degraded");
});

test("a few failed calls are no alarm, even as the last ones", async () => {
  const { hourly, state } = await running();
  await hourly(3, ...times(39, good), bad);
  await hourly(2, bad);
  expect(await state()).toBe("scoring");
});

test("a judge that has stopped scoring is noticed, once its scores are overdue", async () => {
  const { hourly, send, state } = await running();
  await hourly(1, good);
  await send(bad);
  expect(await state()).toBe("scoring");
  wait(10);
  expect(await state()).toBe("no-scores");
});

test.each([
  ["at random", { type: "probabilistic", percentage: 10 }],
  ["by a value that most spans share", { type: "attribute_hash", attribute: "user", percentage: 50 }],
])("a healthy judge that samples %s is not flagged", async (_, sampling) => {
  const { hourly, judge, hosted } = await running(sampling);
  // The local hash leaves "a" out.
  const others = Array.from({ length: 10 }, (_, user) => ({ ...good, user: `${user}` }));
  await hourly(3, ...times(100, { ...good, user: "a" }), ...others);
  const { state, coverage } = await judge(hosted);
  expect([state, coverage < 0.15]).toEqual(["scoring", true]);
});

test("a judge that samples by an attribute that no span has is flagged, with that cause", async () => {
  const { hourly, judge } = await running({ type: "attribute_hash", attribute: "user", percentage: 50 });
  await hourly(1, ...times(30, good));
  const status = await judge();
  expect([status.state, remarksOn(status)]).toEqual(["no-scores", [expect.stringContaining('by "user"')]]);
});

test("a sampled judge that fails is flagged", async () => {
  const { hourly, state } = await running({ type: "probabilistic", percentage: 50 });
  await hourly(3, ...times(20, good), ...times(100, bad));
  expect(await state()).toBe("degraded");
});

test("scores on their way raise no alarm", async () => {
  const { post, hold, hourly, judge, state } = await running();
  const backlog = async () => {
    const release = hold();
    await post(times(30, good).map((one) => span(one)));
    wait(1);
    const states = [await state(), (await judge()).state];
    await release();
    return states;
  };
  expect(await backlog()).toEqual(["waiting", "waiting"]);
  await hourly(1, good);
  expect(await backlog()).toEqual(["scoring", "scoring"]);
});

describe("with a sample of the spans", () => {
  test("the scores of the sample's own spans decide", async () => {
    const { hourly, judge, hosted } = await running();
    await hourly(2, ...times(150, [good, bad]).flat());
    expect(await judge(hosted)).toMatchObject({ state: "degraded", shortfall: { sampled: true } });
  });

  test("neither a burst nor the spans of a pause count against a judge", async () => {
    const { studio, id, send, judge, hosted } = await running();
    studio.updateLiveEval(id, { enabled: false });
    await send(...times(1000, good));
    wait(1);
    studio.updateLiveEval(id, { enabled: true });
    wait(5);
    await send(...times(1000, { "service.name": "other" }));
    wait(1);
    await send(...times(400, good));
    wait(5);
    expect(await judge(hosted)).toMatchObject({ state: "scoring", expected: 1400 });
  });
});

test("the bound on a shortfall's chance is never below the true chance", () => {
  const draws = fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(draws, fc.integer({ min: 1, max: 100 }), fc.nat(100), (sizes, percentage, scored) => {
      const rate = percentage / 100;
      const exact = ([size, ...rest], left) =>
        size === undefined
          ? Number(left >= 0)
          : rate * exact(rest, left - size) + (1 - rate) * exact(rest, left);
      expect(chanceOfAtMost(scored, sizes, rate)).toBeGreaterThanOrEqual(exact(sizes, scored) - 1e-12);
    }),
    { seed: 1 },
  );
});
