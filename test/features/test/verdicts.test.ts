// From a plan's values and a cases file to the report, without the engine.
import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { CasesReader } from "../../../src/features/test/cases/read";
import { testsJson } from "../../../src/features/test/render/json";
import { renderTestsMarkdown } from "../../../src/features/test/render/markdown";
import { runTests } from "../../../src/features/test/run";
import { AnswerCache } from "../../../src/judging/cache";
import { configHash } from "../../../src/model/scorer/hash";
import { tempFolder } from "../../support/cli";
import { chatServer, completion } from "../../support/spans";
import { casesFile, many, NEW, obedient, OLD, scripted } from "./support";

const LABELS = { type: "categorical", labels: ["a", "b"] };
const NUMBERS = { type: "numeric", min: 1, max: 5 };

function state(prompt_template, output_spec = LABELS, model = "mistral-small-latest") {
  const config = { model, prompt_template, output_spec };
  return { ...config, name: "Tone", slug: "tone", version: 1, config_hash: configHash(config) };
}

function watching(scorer, mapping) {
  const pins = [{ scorer_slug: "tone", scorer_version: 1, config_hash: scorer.config_hash }];
  return { name: "l", running: true, selectors: [], definitions: [{ scorer, mapping }], pins };
}

/** `liveEvals` are pairs of states. */
async function tested(
  cases,
  {
    before = state(OLD),
    after = state(NEW),
    liveEvals = [],
    script = obedient,
    files = casesFile("tone", cases),
    marks,
    others = [],
    ...options
  } = {},
) {
  const { url, calls } = await chatServer(script);
  const folder = tempFolder(files);
  const resource_changes = [
    {
      address: "evalform_scorer.s",
      type: "evalform_scorer",
      change: { before, after, after_sensitive: marks },
    },
    ...others,
    ...liveEvals.map(([before, after], at) => ({
      address: `l${at}`,
      type: "evalform_live_eval",
      change: { before, after },
    })),
  ];
  const stack = {
    report: { name: null, workspaces: [], changes: [] },
    target: { connections: [] },
    json: { resource_changes },
  };
  const caller = { note() {}, progress: (_, work) => work(() => {}) };
  const reader = new CasesReader(Object.keys(files).map((path) => join(folder, path)));
  const report = await runTests({ plans: [stack], caller }, reader, {
    scorers: [],
    judgeUrl: url,
    cache: false,
    ...options,
  });
  const json = testsJson(report);
  return { ...json, judge: json.judges[0], markdown: renderTestsMarkdown(report), made: calls.length };
}

const fine = many(10, "fine", "a", "a");

test("an unreadable answer is wrong, and a call without an answer leaves the test incomplete", async () => {
  const garbled = await tested([...fine, ...many(6, "odd", "a", "a", "off-scale")]);
  expect(garbled.judge).toMatchObject({
    verdict: "worse",
    after: { right: 10, unreadable: 6, confusion: { a: { a: 10, "": 6 } } },
  });
  const outage = await tested([...fine, scripted("lost", "a", "outage", "a")]);
  expect(outage).toMatchObject({ passed: false, judge: { verdict: "incomplete", unanswered: 1, fixed: [] } });
});

test.each([
  [{ status: 200, body: "A proxy's page" }, "incomplete"],
  [{ status: 200, body: completion("Prose") }, "no-clear-change"],
])("a server that gives %j to both versions is no pass", async (reply, verdict) => {
  expect(await tested(fine, { script: () => reply })).toMatchObject({ passed: false, judge: { verdict } });
});

test("a judge that never answers is not asked about every case", async () => {
  const { made, calls, judge } = await tested(many(200, "case", "a", "outage"));
  expect([made < 100, calls, judge.unanswered]).toEqual([true, made, 200]);
});

test("rate limits lose no case", async () => {
  const script = (body, call) => (call % 40 === 0 ? { status: 429 } : obedient(body));
  expect((await tested(many(50, "case", "a", "a"), { script })).judge).toMatchObject({
    unanswered: 0,
    after: { right: 50 },
  });
});

test("a numeric judge is held to its error", async () => {
  const cases = [...many(4, "low", 1, 1, 3), ...many(3, "high", 5, 5, 4), scripted("mid", 3, 2, 3)];
  const { judge } = await tested(cases, {
    before: state(OLD, NUMBERS),
    after: state(NEW, NUMBERS),
    maxError: 1,
  });
  expect(judge).toMatchObject({ verdict: "worse", fixed: ["mid"], faults: ["mean error above 1"] });
  expect([judge.before, judge.after]).toMatchObject([
    { mean_error: 1 / 8, spearman: 1 },
    { mean_error: 11 / 8, right: 1 },
  ]);
});

test("--max-error says so where no judge gives numbers", async () => {
  expect((await tested(fine, { maxError: 1 })).warnings).toEqual([expect.stringContaining("--max-error")]);
});

test("repeats do not raise a case's weight, and a set that can never fail says so", async () => {
  const { judge, made, markdown } = await tested(many(4, "case", "a", "a", "b"), { repeat: 5 });
  expect([made, judge]).toMatchObject([
    40,
    { verdict: "no-clear-change", p_value: 1 / 16, detectable_drop: null },
  ]);
  expect(markdown).toContain("4 → 0 of 4 right; 4 broken, 0 fixed; too few cases ever to fail");
  expect((await tested(fine)).markdown).toContain("it takes a net loss of 5 cases (50%) to fail");
});

test.each([
  ["unchanged", { after: state(OLD) }],
  ["no-baseline", { before: null }],
  ["no-baseline", { before: state(OLD, { type: "rubric" }) }],
  ["no-baseline", { before: state(OLD, NUMBERS) }],
  ["no-baseline", { before: state(OLD, { ...LABELS, labels: ["x", "y", "z"] }) }],
])("a judge that is %s runs once, and still fails on a required case or a floor", async (verdict, sides) => {
  const cases = (required) => [
    ...fine,
    scripted("hard", "a", "b", "b", { required }),
    scripted("later", null, "a"),
  ];
  expect(await tested(cases(false), sides)).toMatchObject({
    passed: true,
    made: 11,
    judge: { verdict, unlabelled: 1 },
  });
  const { judge } = await tested(cases(true), { ...sides, minAgreement: 0.95 });
  expect(judge).toMatchObject({
    verdict,
    passed: false,
    faults: ["1 required case wrong", "agreement below 0.95"],
  });
});

test("a change of model that --judge-model hides is no pass, and an unknown price is not zero", async () => {
  const result = await tested(fine, {
    after: state(OLD, LABELS, "mistral-large-latest"),
    judgeModel: "local",
  });
  expect(result).toMatchObject({
    cost: null,
    judge: { verdict: "incomplete", notes: [expect.stringContaining("was not tried")] },
  });
});

test("a change of one live eval's mapping is tested, whatever another maps", async () => {
  const scorer = state("{{ side }} {{ transcript }}");
  const [old, next] = ["app.old", "app.new"].map((side) => watching(scorer, { side }));
  const cases = many(6, "case", "a", "a", "b").map((it) => ({
    ...it,
    attributes: { "app.old": "Old", "app.new": "New" },
  }));
  const { judge } = await tested(cases, {
    before: scorer,
    after: scorer,
    liveEvals: [
      [old, old],
      [old, next],
    ],
    scorers: undefined,
  });
  expect(judge.verdict).toBe("worse");
});

test.each([
  [/line 1: case "fine-0" leaves "policy" of the proposed prompt unfilled/, { after: state("{{ policy }}") }],
  [/does not render on case "fine-0"/, { after: state("{{ transcript + 1 }}") }],
  [/tome.jsonl names no scorer. Did you mean "tone"/, { files: casesFile("tome", fine) }],
  [/tone.xlsx is not read/, { files: { "cases/tone.xlsx": "" } }],
  [
    /row 2: .*Did you mean the field "output"/,
    { files: { "cases/tone.csv": "input,ouput,expected\nQ,A,a" } },
  ],
])("no call is made after the error %s", async (message, setting) => {
  expect(await tested(fine, setting)).toMatchObject({
    passed: false,
    made: 0,
    errors: [expect.stringMatching(message)],
  });
});

test("in a plan that leaves the judge alone, a fault in its cases is a warning", async () => {
  const result = await tested([scripted("odd", "c", "a")], { after: state(OLD), scorers: undefined });
  expect(result).toMatchObject({ passed: true, made: 0, warnings: [expect.stringContaining('expects "c"')] });
});

test("a sensitive name, and a server's words about a sensitive prompt, are not shown", async () => {
  const script = ({ messages }) => ({ status: 400, body: { message: messages[0].content } });
  const result = await tested(fine, { script, marks: { name: true, prompt_template: true } });
  expect(result.judge).toMatchObject({ name: "evalform_scorer.s", verdict: "incomplete" });
  expect(JSON.stringify(result)).not.toMatch(/Tone|New:/);
});

test("a judge that is not asked does not show the failure of another, which may be sensitive", async () => {
  const script = ({ messages }) => ({ status: 400, body: { message: messages[0].content } });
  const after = { ...state("Open: {{ transcript }}"), name: "Open", slug: "open" };
  const result = await tested([], {
    script,
    files: { ...casesFile("tone", many(100, "case", "a", "a")), ...casesFile("open", fine) },
    marks: { prompt_template: true },
    others: [{ address: "evalform_scorer.open", type: "evalform_scorer", change: { before: null, after } }],
  });
  expect(JSON.stringify(result)).not.toMatch(/Old:|New:/);
  expect(result.judges[1].failures).toEqual([
    { kind: "refused", message: expect.stringContaining("Not asked") },
  ]);
});

test("a new version is also held against an older copy that it replaces in a live eval", async () => {
  const [running, latest, next] = [OLD, NEW, `${NEW}!`].map((prompt, at) => ({
    ...state(prompt),
    version: at + 1,
  }));
  const { passed, judges } = await tested(many(6, "case", "a", "a", "b"), {
    before: latest,
    after: next,
    liveEvals: [
      [watching(running), watching(next)],
      [watching(latest), watching(next)],
    ],
    // The running copy's config is known from here, as it would be from the workspace.
    others: [
      { address: "evalform_scorer.old", type: "evalform_scorer", change: { before: running, after: null } },
    ],
  });
  expect([passed, judges.map(({ verdict }) => verdict)]).toEqual([false, ["no-clear-change", "worse"]]);
});

const labels = (...labels) => ({ type: "categorical", labels });
const relabelled = (cases, to, more = {}) => tested(cases, { after: state(NEW, to), ...more });

test("a judge with a new scale says that it cannot fail as worse", async () => {
  const { judge, markdown } = await relabelled(fine, labels("a", "b", "c"));
  expect(judge).toMatchObject({ verdict: "no-baseline", before: null, p_value: null });
  expect(markdown).toContain("10 of 10 right; it is not compared, so it cannot fail as worse");
});

test("a new label's cases hide no loss on the others, and still count for a floor", async () => {
  const cases = [...fine, ...many(6, "lost", "b", "b", "a"), ...many(20, "new", "c", "a", "c")];
  const { judge, markdown } = await relabelled(cases, labels("a", "b", "c"), { minAgreement: 0.8 });
  expect(judge).toMatchObject({ verdict: "worse", before: { right: 16 }, after: { right: 10 }, faults: [] });
  expect(markdown).toContain("cover the 16 of 36 cases whose label both versions have");
});

test("a label that is gone makes no judge better", async () => {
  const cases = [...fine, ...many(20, "merged", "b", "c", "b")];
  const { judge } = await relabelled(cases, LABELS, { before: state(OLD, labels("a", "b", "c")) });
  expect(judge).toMatchObject({ verdict: "no-baseline", after: { right: 30 } });
});

test("ids and reasons stay text, within the size of a comment", async () => {
  const markup = "</details> <img src=x> [a](http://x.example) @team **b** `c` | \n# d";
  const script = (body) => ({ ...obedient(body), reason: `${markup} `.repeat(200) });
  const cases = [...many(150, "lost", "a", "a", "b"), ...many(150, "won", "b", "a", "b")];
  const { markdown } = await tested(
    cases.map((it) => ({ ...it, id: it.id + markup })),
    { script },
  );
  expect(markdown.length).toBeLessThan(65_536);
  const html = micromark(markdown, {
    allowDangerousHtml: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  });
  expect(html.replace(/<code>.*?<\/code>/gs, "")).not.toMatch(/<img|<a |<h1|@team/);
  expect(html.match(/<\/details>/g)).toHaveLength(1);
});

test("the cache outlives a torn line, and not a week", () => {
  const folder = tempFolder();
  const on = (day) => new AnswerCache(folder, new Date(Date.UTC(2027, 0, day, 12)));
  const [first, second] = [1, 2].map((byte) => Buffer.alloc(64, byte));
  on(1).set(first, { ok: true });
  appendFileSync(join(folder, "answers-2027-01-01.txt"), `\n${second.toString("base64url", 0, 32)} abc`);
  expect(on(1).get(second)).toBeUndefined();
  on(1).set(second, { ok: false });
  expect([on(7).get(first), on(7).get(second)]).toEqual([{ ok: true }, { ok: false }]);
  expect([on(8).get(first), readdirSync(folder)]).toEqual([undefined, [".gitignore"]]);
});
