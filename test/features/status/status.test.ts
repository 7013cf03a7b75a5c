import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "parse5";
import { MistralApi } from "../../../src/api/client";
import { readStatus } from "../../../src/features/status/read";
import { Transport } from "../../../src/api/http/transport";
import { READINGS } from "../../../src/testing";
import { envFor, runCli, tempFolder } from "../../support/cli";
import { config, liveEval, open, scorer } from "../../workspace/support";
import { batch, chatServer, span, TRACES } from "../../workspace/traffic";

const SPECS = {
  Accuracy: { type: "numeric", min: 1, max: 5 },
  Mood: { type: "categorical", labels: ["calm", "angry", "sad"] },
};

/** Each judge answers what the span's attribute of its name says, and fails without one. */
async function world(readings = "likely") {
  const judge = await chatServer((prompt) =>
    prompt ? { score: Number(prompt) || 0, label: prompt, reason: prompt } : 500,
  );
  const workspace = await open({ judge, readings });
  const add = (name, output_spec) =>
    workspace.studio.createScorer(scorer(name, { config: config(`{{ attr('${name}') }}`, { output_spec }) }))
      .slug;
  const [accuracy, mood] = Object.entries(SPECS).map(([name, spec]) => add(name, spec));
  const folder = tempFolder();
  const run = (...args) => runCli(folder, ["status", ...args], envFor(workspace));
  return {
    ...workspace,
    accuracy,
    mood,
    add,
    run,
    json: async (...args) => JSON.parse((await run("--format", "json", ...args)).stdout),
    page: async () => (await run("--html", "page.html")) && readFileSync(join(folder, "page.html"), "utf8"),
    async send(...attributes) {
      await workspace.call("POST", TRACES, batch(attributes.map((one) => span(one))));
      await workspace.scored();
    },
  };
}

const nodesOf = (node) => [node, ...(node.childNodes ?? []).flatMap(nodesOf)];
const chartsOf = (page) =>
  nodesOf(parse(page))
    .filter(({ tagName }) => tagName === "canvas")
    .map(({ attrs }) => JSON.parse(attrs.find(({ name }) => name === "data-chart").value).data);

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

    expect((await run()).stdout.split("\n").slice(2)).toEqual([
      "Refund bot: running, spans selected: 4",
      "  Accuracy v1 (latest is v2): scoring",
      "    scores    2: mean 3.5 (1 to 5)",
      "    coverage  50%, sampling every span",
      `    results   ${nameOf(accuracy)}`,
      "  Mood v1 (latest): scoring",
      "    scores    4: calm 75%, angry 25%, sad 0%",
      "    coverage  100%, sampling every span",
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
    stderr: 'Error: No live eval has "typo" in its name.\n',
  });
});

test("a judge that has stopped scoring is noticed, once its scores are overdue", async () => {
  const workspace = await world();
  workspace.studio.createLiveEval(liveEval(workspace.accuracy));
  await workspace.send({ Accuracy: "3" });
  await sleep(5);
  await workspace.send({});
  const api = new MistralApi(new Transport({ serverUrl: workspace.url, apiKey: workspace.apiKey }));
  const stateNow = async () =>
    (await readStatus(api, { names: [], seconds: 3600, withDetail: false, onProgress() {} })).live_evals[0]
      .judges[0].state;
  await sleep(5);
  expect(await stateNow()).toBe("scoring");
  const clock = jest.spyOn(Date, "now").mockReturnValue(Date.now() + 600_000);
  expect(await stateNow().finally(() => clock.mockRestore())).toBe("no-scores");
});

test("labels from before a change of scale are not averaged in", async () => {
  const { studio, mood, send, json } = await world();
  const { id } = studio.createLiveEval(liveEval(mood));
  await send({ Mood: "calm" });
  studio.editScorer(mood, { config: config("4") });
  studio.updateLiveEval(id, { definitions: [{ slug: mood }] });
  await send({});
  expect((await json()).live_evals[0].judges[0].scores).toMatchObject({ count: 1, mean: 4, other_scale: 1 });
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
  expect((await run()).stdout).toContain("scores    unknown");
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
    expect(coverage).toEqual([4, 4, 3]);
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
