import { readPairs } from "../../../src/features/status/compare";
import { Results } from "../../../src/api/results";
import { liveEval } from "../../workspace/support";
import { SPECS, times, world } from "./world";

/** The canary sees only the spans that have a verdict for it. */
async function canaryOf(name, spec = SPECS[name]) {
  const scene = await world();
  scene.studio.createLiveEval(liveEval(scene[name.toLowerCase()]));
  const selectors = [{ source_kind: "span", filter: "Canary EXISTS" }];
  scene.studio.createLiveEval(liveEval(scene.add("Canary", spec), { name: "Refund bot canary", selectors }));
  const compare = async () =>
    (await scene.read({ compare: true, names: ["refund bot", "canary"] })).comparison;
  return { ...scene, compare };
}

test("labels are compared on the spans that both scored, and explanations reach the page alone", async () => {
  const { send, run, json, page } = await canaryOf("Mood");
  await send(
    ...times(20, { Mood: "calm", Canary: "calm" }),
    ...times(10, { Mood: "angry", Canary: "angry" }),
    ...times(10, { Mood: "calm", Canary: "angry" }),
    ...times(50, { Mood: "sad" }),
  );
  const args = ["--compare", "Refund bot", "canary"];
  const report = await json(...args);
  // Chance agreement is 0.5. Ten flips one way have a chance of 2 / 2^10, which three labels triple.
  expect(report.comparison.judges).toMatchObject([
    {
      a: "Mood",
      b: "Canary",
      spans: 40,
      agreement: { value: 0.75 },
      kappa: 0.5,
      splits: [{ a: "calm", b: "angry", count: 10 }],
    },
  ]);
  expect(report.comparison.judges[0].differences[1]).toMatchObject({
    value: 0.25,
    p_value: expect.closeTo(6 / 1024, 6),
  });
  expect(JSON.stringify(report)).not.toContain("Saw ");
  expect((await run(...args)).stdout).toMatch(
    /differ +10: calm → angry \(10\)\n +trace \w{32} span \w{16}: calm → angry/,
  );
  expect(await page(...args)).toMatch(/Disagreements \(10\).*Saw calm.*Saw angry/);
});

test("numbers are compared in pairs, the furthest apart first", async () => {
  const { send, compare } = await canaryOf("Accuracy");
  await send(
    { Accuracy: "5", Canary: "1" },
    ...times(5, { Accuracy: "3", Canary: "2" }),
    ...times(3, { Accuracy: "4", Canary: "4" }),
  );
  const [{ differences, disagreements, means }] = (await compare()).judges;
  expect(means).toEqual({ a: 32 / 9, b: 23 / 9 });
  // A standard error of √(1.5 / 9), and t = 2.306 at 8 degrees of freedom.
  expect(differences).toMatchObject([{ value: -1, low: expect.closeTo(-1.941, 2), p_value: 2 / 64 }]);
  expect(disagreements.map(({ a }) => a).join("")).toBe("533333");
});

test("numbers agree when they are as close as a judge test asks", async () => {
  const { send, compare } = await canaryOf("Accuracy");
  await send(...times(3, { Accuracy: "4.1", Canary: "4.2" }), { Accuracy: "4", Canary: "3" });
  expect((await compare()).judges).toMatchObject([
    { agreement: { value: 0.75 }, splits: [{ a: "4", b: "3", count: 1 }], disagreements: [{ b: "3" }] },
  ]);
});

test("two scales are compared by rank alone", async () => {
  const { send, compare } = await canaryOf("Accuracy", { type: "numeric", min: 0, max: 100 });
  await send(
    { Accuracy: "1", Canary: "20" },
    { Accuracy: "3", Canary: "50" },
    { Accuracy: "5", Canary: "90" },
  );
  expect((await compare()).judges).toMatchObject([
    { spearman: expect.closeTo(1), agreement: null, differences: [] },
  ]);
});

test("production's scores are looked up by span when they are too many to read", async () => {
  const { send, read, hosted } = await canaryOf("Accuracy");
  await send(...times(120, { Accuracy: "3", Canary: "2" }), { Accuracy: "1" });
  const [production, canary] = (await read()).live_evals.map(({ judges: [status] }) => ({
    status,
    results: new Results(hosted.transport, Date.now() - 3_600_000, Date.now() + 1).named(
      status.evaluation_name,
    ),
  }));
  production.status.scores.count = 1e6;
  const pairs = await readPairs(production, canary);
  expect(pairs.map(([a, b]) => [a.score_value, b.score_value])).toEqual(times(120, [3, 2]));
});

test.each([
  [["canary"], "takes the names of two live evals"],
  [["refund", "canary"], '2 live evals fit "refund"'],
  [["canary", "bot canary"], 'Both names mean "Refund bot canary"'],
  [["canary", "typo"], 'No live eval has "typo"'],
])("the names %j are refused", async (names, message) => {
  const { read } = await canaryOf("Mood");
  await expect(read({ compare: true, names })).rejects.toThrow(message);
});
