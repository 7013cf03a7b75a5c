import picocolors from "picocolors";
import { renderStatusText } from "../../../src/features/status/render/text";
import { periodsOf } from "../../../src/features/status/result";
import { UNKNOWNS } from "../../../src/testing";
import { liveEval } from "../../workspace/support";
import { span } from "../../workspace/traffic";
import { judgeOf, SPECS, times, useClock, world } from "./world";

const wait = useClock();
const numeric = (min, max) => ({ type: "numeric", min, max });

describe.each(UNKNOWNS.configSlugs)("when result names are %s", (configSlugs) => {
  async function running(name = "Accuracy") {
    const scene = await world({ configSlugs });
    const slug = scene[name.toLowerCase()];
    const { id } = scene.studio.createLiveEval(liveEval(slug));
    let version = 1;
    return {
      ...scene,
      id,
      async score(...runs: [count: number, verdict: string | number][]) {
        wait(1);
        await scene.send(...runs.flatMap(([count, verdict]) => times(count, { [name]: String(verdict) })));
        wait(1);
      },
      repin(spec = SPECS[name], ids = [id]) {
        scene.studio.editScorer(slug, { config: judgeOf(name, spec, `${++version}`) });
        for (const one of ids) scene.studio.updateLiveEval(one, { definitions: [{ slug }] });
      },
      text: async () => renderStatusText(await scene.read(), picocolors.createColors(false)),
    };
  }

  test("a version is credited with its own scores, and the earlier ones stand apart", async () => {
    const { score, repin, judge, text } = await running();
    await score([30, 5], [30, 4]);
    repin();
    await score([20, 3], [20, 2]);
    const status = await judge();
    expect(status).toMatchObject({
      pinned_version: 2,
      state: "scoring",
      coverage: 1,
      scores: { count: 40, mean: 2.5 },
      earlier_scores: { count: 60, mean: 4.5 },
      older_scores: [],
    });
    // Welch: a standard error of 0.1032, and t = 1.989 at 83 degrees of freedom.
    const [low, high] = [expect.closeTo(-2.205, 2), expect.closeTo(-1.795, 2)];
    expect(status.changes[0].differences).toEqual([{ label: null, value: -2, low, high }]);
    expect(await text()).toMatch(
      /scores +40: mean 2.5 .*\n +changed .* 00:02: mean -2 \(95% interval -2.21 to -1.79\), if the scale is the same\n +earlier +60: mean 4.5 \(seen: 4 to 5\)/,
    );
  });

  test("each label's share is compared", async () => {
    const { score, repin, text } = await running("Mood");
    await score([36, "calm"], [4, "angry"]);
    repin();
    await score([20, "calm"], [20, "angry"]);
    expect(await text()).toMatch(/calm -40 points \(95% interval -5.*angry \+40 points [^,]*\n/);
  });

  test.each([
    ["a wider scale", numeric(0, 100), 80],
    ["a narrower scale", numeric(0, 1), 0.5],
    ["labels", SPECS.Mood, "calm"],
  ])("scores are neither averaged nor compared across a move to %s", async (_, spec, verdict) => {
    const { score, repin, judge, text } = await running();
    await score([6, 5]);
    repin(spec);
    await score([4, verdict]);
    expect(await judge()).toMatchObject({
      scores: { count: 4, mean: typeof verdict === "number" ? verdict : null },
      earlier_scores: { count: 6, mean: 5, same_scale: false },
      changes: [{ differences: [] }],
    });
    expect(await text()).toContain("not compared, as the scale seems to differ");
  });

  test("scores from 0 to 1 are not compared with those from 0 to 5", async () => {
    const { score, repin, judge } = await running();
    repin(numeric(0, 1));
    await score([3, 0], [3, 1]);
    repin(numeric(0, 5));
    await score([3, 0], [3, 5]);
    expect((await judge()).changes).toMatchObject([{ differences: [] }]);
  });

  test("a second copy soon after a re-pin does not pool two scales", async () => {
    const { score, repin, judge, studio, id, accuracy } = await running();
    await score([6, 5]);
    repin(numeric(0, 100));
    await score([4, 80]);
    const sampling = { type: "probabilistic", percentage: 50 };
    studio.updateLiveEval(id, { definitions: [{ slug: accuracy, sampling }] });
    wait(1);
    const status = await judge();
    const means = periodsOf(status).flatMap(({ mean }) => mean ?? []);
    expect([means, status.changes.flatMap(({ differences }) => differences)]).toEqual([[80, 5], []]);
  });

  test("low scores of the version that runs are compared with no proviso", async () => {
    const { score, repin, judge, studio, id } = await running();
    repin(numeric(1, 10));
    await score([4, 3]);
    studio.updateLiveEval(id, { name: "Renamed" });
    await score([4, 8]);
    expect((await judge()).changes).toMatchObject([
      { differences: [{ value: 5 }], scale_assumed: false, several_versions: false },
    ]);
  });

  test.each([
    [2, /no clear move, mean -1 /],
    [40, /: mean -1 \(95% interval -1.35 to -0.65\)/],
  ])("%i equal scores on each side leave room for doubt", async (count, words) => {
    const { score, repin, text } = await running();
    await score([count, 5]);
    repin();
    await score([count, 4]);
    expect(await text()).toMatch(words);
  });

  test("two earlier scales share no mean", async () => {
    const { score, repin, judge } = await running();
    await score([6, 5]);
    repin(numeric(0, 100));
    await score([4, 80]);
    repin();
    await score([2, 3]);
    const { scores, earlier_scores, older_scores } = await judge();
    expect([scores, earlier_scores, ...older_scores].map(({ count, mean }) => [count, mean])).toEqual(
      configSlugs === "kept"
        ? [
            [2, 3],
            [10, null],
          ]
        : [
            [2, 3],
            [4, 80],
            [6, 5],
          ],
    );
  });

  test("a rename after a re-pin does not hide the re-pin", async () => {
    const { score, repin, judge, studio, id } = await running();
    await score([6, 5]);
    repin();
    await score([4, 3]);
    studio.updateLiveEval(id, { name: "Renamed" });
    await score([2, 3]);
    const { changes } = await judge();
    expect(changes.map(({ differences }) => differences[0].value)).toEqual([0, -2]);
  });

  test("a score that was on its way during the re-pin is not the new version's", async () => {
    const { post, hold, repin, score, judge } = await running();
    const release = hold();
    wait(1);
    await post([span({ Accuracy: "5" })]);
    wait(1);
    repin();
    wait(1);
    await release();
    await score([2, 3]);
    expect(await judge()).toMatchObject({ scores: { count: 2, mean: 3 }, earlier_scores: { count: 1 } });
  });

  test("spans that began before the re-pin do not lift coverage above 100%", async () => {
    const { post, repin, score, scored, judge } = await running();
    wait(1);
    const begun = times(2, 0).map(() => span({ Accuracy: "3" }));
    wait(1);
    repin();
    await score([4, 3]);
    await post(begun);
    await scored();
    expect(await judge()).toMatchObject({ scores: { count: 6 }, expected: 6, coverage: 1 });
  });

  test("at Mistral, the first minutes' scores count only under a new name", async () => {
    const { score, repin, judge, hosted } = await running();
    await score([6, 5]);
    repin();
    await score([3, 3]);
    wait(5);
    await score([4, 3]);
    const { scores, unsure_scores, earlier_scores } = await judge(hosted);
    expect([scores.count, unsure_scores, earlier_scores.count]).toEqual(
      configSlugs === "kept" ? [4, 3, 6] : [7, 0, 6],
    );
  });

  test("live evals that share a scorer each get their own earlier scores, or none", async () => {
    const { studio, accuracy, id, send, repin, read } = await running();
    const on = (name, filter) =>
      studio.createLiveEval(liveEval(accuracy, { name, selectors: [{ source_kind: "span", filter }] })).id;
    studio.updateLiveEval(id, { selectors: [{ source_kind: "span", filter: "app = 'a'" }] });
    const others = [on("Twin 1", "app = 'b'"), on("Twin 2", "app = 'b'")];
    wait(1);
    await send(...times(3, { app: "a", Accuracy: "5" }), ...times(2, { app: "b", Accuracy: "1" }));
    wait(1);
    repin(SPECS.Accuracy, [id, ...others]);
    wait(1);
    const earlier = (await read()).live_evals.map(({ judges }) => judges[0].earlier_scores?.mean ?? null);
    expect(earlier).toEqual(configSlugs === "kept" ? [5, 1, 1] : [5, null, null]);
  });
});

test("a server that cannot group by value still gives the means, without an interval", async () => {
  const { studio, accuracy, send, hosted, judge } = await world();
  const { id } = studio.createLiveEval(liveEval(accuracy));
  wait(5);
  await send({ Accuracy: "5" }, { Accuracy: "4" });
  wait(5);
  studio.updateLiveEval(id, { name: "Renamed" });
  wait(5);
  await send({ Accuracy: "2" }, { Accuracy: "3" });
  const { transport } = hosted;
  const original = transport.send.bind(transport);
  jest
    .spyOn(transport, "send")
    .mockImplementation((request) =>
      original(request.body?.dimensions?.includes("score_value") ? { ...request, body: {} } : request),
    );
  expect((await judge(hosted)).changes[0].differences).toEqual([
    { label: null, value: -2, low: null, high: null },
  ]);
});
