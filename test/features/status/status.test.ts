import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "parse5";
import { configHash } from "../../../src/model/scorer/hash";
import { READINGS } from "../../../src/testing";
import { config, liveEval } from "../../workspace/support";
import { judgeOf, SPECS, times, world } from "./world";

const nodesOf = (node) => [node, ...(node.childNodes ?? []).flatMap(nodesOf)];
const chartsOf = (page) =>
  nodesOf(parse(page))
    .filter(({ tagName }) => tagName === "canvas")
    .map(({ attrs }) => JSON.parse(attrs.find(({ name }) => name === "data-chart").value))
    .map(({ data, options }) => ({ ...data, marks: options.plugins?.changes.places }));

test.each(Object.keys(READINGS))(
  "versions, volume, coverage, mean and shares (%s readings)",
  async (readings) => {
    const { studio, accuracy, mood, send, run, json } = await world(readings);
    const made = studio.createLiveEval(liveEval("", { definitions: [{ slug: accuracy }, { slug: mood }] }));
    studio.editScorer(accuracy, { config: config("Newer") });
    await send(
      { Accuracy: "2", Mood: "calm" },
      { Accuracy: "5", Mood: "calm" },
      { Mood: "calm" },
      { Mood: "angry" },
      { "service.name": "other" },
    );
    const nameOf = (slug) =>
      `judge:${made.pipeline_configs.find(({ scorer_slug }) => scorer_slug === slug).slug}`;
    const modelOf = (name) =>
      `    model     mistral-small-latest, config ${configHash(judgeOf(name, SPECS[name])).slice(0, 12)}`;

    expect((await run()).stdout.split("\n").slice(2)).toEqual([
      "Refund bot: running, spans selected: 4",
      "  Accuracy v1 (latest is v2): scoring",
      "    scores    2: mean 3.5 (numeric 1 to 5)",
      "    coverage  50%, sampling every span",
      modelOf("Accuracy"),
      `    results   ${nameOf(accuracy)}`,
      "  Mood v1 (latest): scoring",
      "    scores    4: calm 75%, angry 25%, sad 0%",
      "    coverage  100%, sampling every span",
      modelOf("Mood"),
      `    results   ${nameOf(mood)}`,
      "",
      "1 of 1 live eval running, 1 judge behind the latest version.",
      "",
    ]);
    const [first] = (await json("--since", "30d")).live_evals[0].judges;
    expect(first).toMatchObject({ stale: true, expected: 4, coverage: 0.5, scores: { count: 2, mean: 3.5 } });
  },
);

test("it says 'no scores' only where there should be some", async () => {
  const { studio, accuracy, send, json, run } = await world();
  const add = (name, more = {}, sampling = null) =>
    studio.createLiveEval(liveEval("", { name, definitions: [{ slug: accuracy, sampling }], ...more }));
  add("failing");
  add("paused", { enabled: false });
  add("quiet", { selectors: [{ source_kind: "span", filter: "a = 1" }] });
  add("rarely sampled", {}, { type: "probabilistic", percentage: 0.0001 });
  add("one user, left out", {}, { type: "attribute_hash", attribute: "user", percentage: 50 });
  await send(...Array(20).fill({ user: "u" }));
  await sleep(5);
  add("new");
  expect(
    Object.fromEntries((await json()).live_evals.map(({ name, judges }) => [name, judges[0].state])),
  ).toEqual({
    failing: "no-scores",
    paused: "paused",
    quiet: "no-traffic",
    "rarely sampled": "waiting",
    "one user, left out": "waiting",
    new: "waiting",
  });
  expect((await run("FAIL")).stdout).toContain("1 of 1 live eval running, 1 judge missing scores.");
  expect(await run("typo")).toMatchObject({
    code: 1,
    stderr: 'Error: No live eval has "typo" in its name, or in that of a scorer that it runs.\n',
  });
});

test("--check fails on a judge whose calls nearly all fail, and on nothing healthy", async () => {
  const { studio, accuracy, mood, send, run } = await world();
  studio.createLiveEval(liveEval("", { definitions: [{ slug: accuracy }, { slug: mood }] }));
  await send(...times(199, { Mood: "calm" }), { Mood: "calm", Accuracy: "4" });
  expect(await run("--check")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Accuracy v1 (latest): degraded"),
    stderr: expect.stringMatching(
      /^Error: "Accuracy" in "Refund bot": degraded.* 1 got a score where about 200/,
    ),
  });
  expect(await run("--check", "MOOD")).toMatchObject({
    code: 0,
    stdout: expect.not.stringContaining("Accuracy"),
  });
});

test("a name is no command to CI", async () => {
  const { studio, accuracy, run } = await world();
  studio.createLiveEval(liveEval(accuracy, { name: "::error::forged" }));
  expect((await run()).stdout).toContain("\n\\u003a:error::forged: running");
});

test("what a key cannot read is unknown, never zero", async () => {
  const { studio, accuracy, inject, json, run } = await world();
  studio.createLiveEval(liveEval(accuracy));
  inject({ path: "/spans", status: 403, times: Infinity });
  const report = await json();
  expect(report.live_evals).toMatchObject([
    { selected: null, judges: [{ state: "unknown", scores: null, coverage: null }] },
  ]);
  expect(report.notes).toEqual([
    expect.stringMatching(/^Spans could not be read.*403/),
    expect.stringMatching(/^Scores could not/),
  ]);
  expect(await run("--check")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("scores    unknown"),
  });
});

describe("the page", () => {
  test("charts the volume, trend, distribution and coverage", async () => {
    const { studio, accuracy, add, send, page } = await world();
    const slug = add("Share", { type: "numeric", min: 0, max: 1 });
    studio.createLiveEval(liveEval("", { definitions: [{ slug: accuracy }, { slug }] }));
    await send(
      { Accuracy: "1", Share: "0" },
      { Accuracy: "5", Share: "0.35" },
      { Accuracy: "5", Share: "1" },
      {},
    );
    const charts = chartsOf(await page());
    const [volume, trend, whole, coverage, , , fractions] = charts.map(({ datasets }) => datasets[0].data);
    expect(volume.reduce((sum, count) => sum + count)).toBe(3);
    expect(trend.filter((mean) => mean !== null)[0]).toBeCloseTo(11 / 3);
    expect([charts[2].labels, whole]).toEqual([
      ["1", "2", "3", "4", "5"],
      [1, 0, 0, 0, 2],
    ]);
    expect(fractions).toEqual([1, 0, 0, 1, 0, 0, 0, 0, 0, 1]);
    expect(coverage).toEqual([100, 75]);
  });

  test("marks a change, and draws the scores on each side of it apart", async () => {
    const { studio, accuracy, send, page } = await world();
    const { id } = studio.createLiveEval(liveEval(accuracy));
    await send(...times(3, { Accuracy: "5" }));
    studio.editScorer(accuracy, { config: judgeOf("Accuracy", SPECS.Accuracy, "2") });
    studio.updateLiveEval(id, { definitions: [{ slug: accuracy }] });
    await sleep(5);
    await send(...times(2, { Accuracy: "3" }));
    const html = await page();
    const { datasets, marks } = chartsOf(html)[1];
    expect(datasets.map(({ label, data }) => [label, data.find(Boolean)])).toEqual([
      ["v2", 3],
      ["Earlier", 5],
    ]);
    expect(marks).toHaveLength(1);
    expect(html).toContain("mean -2 (95% interval");
  });

  test("lists the lowest scores and the rarest labels, however old", async () => {
    const { studio, accuracy, mood, send, read } = await world();
    studio.createLiveEval(liveEval("", { definitions: [{ slug: accuracy }, { slug: mood }] }));
    await send({ Accuracy: "1", Mood: "sad" }, ...times(2, { Accuracy: "1.5", Mood: "angry" }));
    await send(...times(30, { Accuracy: "4", Mood: "calm" }));
    const { judges } = (await read({ withExamples: true })).live_evals[0];
    expect(judges.map(({ examples }) => examples.notable.map(({ score }) => score).join(" "))).toEqual([
      "1 1.5 1.5 4 4 4 4 4 4 4",
      "sad angry angry",
    ]);
  });

  test("keeps markup as text, loads nothing, and alone holds what spans said", async () => {
    const { studio, add, send, page, run } = await world();
    const markup = `"'></script><img src=x onerror=alert(1)>\u001b[2J`;
    studio.createLiveEval(liveEval(add("Odd", { type: "categorical", labels: [markup] }), { name: markup }));
    await send({ Odd: markup, "gen_ai.conversation.id": `private ${markup}` });
    const html = await page();
    const nodes = nodesOf(parse(html));
    expect(
      nodes.filter(({ attrs }) =>
        attrs?.some(({ name, value }) => name === "src" || (name === "href" && value[0] !== "#")),
      ),
    ).toEqual([]);
    expect(nodes.filter(({ tagName }) => tagName === "script")).toHaveLength(1);
    expect(nodes.some(({ value }) => value?.startsWith(`private "'></script><img`))).toBe(true);
    expect(chartsOf(html)[2].labels).toEqual([markup]);
    for (const format of ["text", "json"]) {
      const { stdout } = await run("--format", format, "--html", "page.html");
      expect(["private", "\u001b"].filter((text) => stdout.includes(text))).toEqual([]);
    }
  });

  test("says when there is nothing to show, or nowhere to write", async () => {
    const { page, run } = await world();
    expect(await page()).toContain("There are no live evals");
    expect(await run("--html", "missing/page.html")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Cannot write missing/page.html"),
    });
  });
});
