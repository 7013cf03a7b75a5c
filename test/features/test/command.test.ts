// `test`, `plan --test` and `preview`, through the CLI and the real engine, against a scripted judge.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { savedText } from "../../../src/features/preview/text";
import { startWorkspace } from "../../../src/workspace";
import { envFor, PROVIDER_HCL, startCli, tempFolder, writeFiles } from "../../support/cli";
import { attach, dataScorer, liveEval, prompted, studioEdit, studioScorer, text } from "../../support/hcl";
import { chatServer, jsonLines, messages, request } from "../../support/spans";
import { casesFile, many, NEW, obedient, OLD, scripted } from "./support";

const PAIR = { output_spec: '{ type = "categorical", labels = ["1", "2"] }' };
const TONE = { name: '"Tone"', output_spec: '{ type = "categorical", labels = ["kind", "rude"] }' };
const secret = (prompt) => ({
  prompt_template: `sensitive(${text(`${prompt} hunter2`)})`,
  output_spec: '{ type = "categorical", labels = ["classified", "open"] }',
});

/** Counted from the verdicts that LLMBar (Princeton NLP, MIT licence) records, by label, old and new verdict. */
const COLUMNS = ["111", "112", "121", "122", "211", "212", "221", "222"];
const LLMBAR = {
  rules: [156, 1, 19, 30, 37, 14, 4, 158],
  thought: [166, 9, 6, 25, 34, 7, 11, 161],
  smaller: [105, 70, 4, 27, 40, 1, 112, 60],
};

function code(prompt, { tone = {}, attached = {} } = {}) {
  return [
    PROVIDER_HCL,
    ...Object.keys(LLMBAR).map((name) => prompted(name, prompt, PAIR)),
    prompted("tone", prompt, { ...TONE, ...tone }),
    prompted("secret", prompt, secret(prompt)),
    dataScorer("shared"),
    liveEval("l", [attach("tone", attached), attach("data.shared")]),
  ].join("\n");
}

let workspace, folder, judge, shared;
let script = obedient;

function start(main, cases, command, env = {}) {
  rmSync(join(folder, "cases"), { recursive: true, force: true });
  writeFiles(folder, { "main.tf": main, ...cases });
  judge.calls.length = 0;
  return startCli(folder, command.split(" "), {
    ...envFor(workspace),
    EVALFORM_JUDGE_URL: judge.url,
    ...env,
  });
}
const run = (...args) => start(...args).result;

beforeAll(async () => {
  [workspace, judge] = await Promise.all([startWorkspace(), chatServer((...args) => script(...args))]);
  shared = studioScorer(workspace, "shared", { prompt_template: OLD });
  const spans = Array.from({ length: 60 }, (_, index) =>
    request({
      "service.name": "bot",
      "user.email": "someone@example.com",
      "gen_ai.input.messages": messages(
        "user",
        `=${index} old=kind new=${index % 20 === 19 ? "rude" : "kind"}`,
      ),
    }),
  );
  folder = tempFolder({ "spans.jsonl": jsonLines(spans) });
  expect((await run(code(OLD), {}, "apply --auto-approve")).code).toBe(0);
  workspace.clearLog();
});
afterEach(() => {
  script = obedient;
  expect(workspace.writes()).toEqual([]);
});
afterAll(() => workspace.close());

test("three real changes of a judge on LLMBar come out as better, no clear change and worse", async () => {
  const files = Object.entries(LLMBAR).map(([name, counts]) =>
    casesFile(
      name,
      counts.flatMap((count, at) => many(count, name + COLUMNS[at], ...COLUMNS[at])),
    ),
  );
  const result = await run(
    code(NEW),
    Object.assign({}, ...files),
    "test rules thought smaller --format json",
  );
  const rows = JSON.parse(result.stdout).judges.map((it) => [
    it.name,
    it.cases,
    it.before.right,
    it.after.right,
    it.verdict,
  ]);
  expect(rows.sort()).toEqual([
    ["rules", 419, 319, 347, "better"],
    ["smaller", 419, 347, 170, "worse"],
    ["thought", 419, 347, 340, "no-clear-change"],
  ]);
  expect(result).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Making 2514 judge calls for about \$0\.\d+/),
  });
});

describe("a regression", () => {
  const cases = casesFile("TONE", [
    ...many(30, "kind", "kind", "kind"),
    ...many(15, "rude", "rude", "rude"),
    ...many(15, "sarcasm", "rude", "rude", "kind"),
  ]);

  test("is refused above --max-calls, before any call", async () => {
    expect(await run(code(NEW), cases, "test --max-calls 119")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("This takes 120 judge calls"),
    });
    expect(judge.calls).toEqual([]);
  });

  test("keeps the answers of an interrupted run", async () => {
    const { child, result } = start(code(NEW), cases, "test --concurrency 1");
    script = (body, call) => (call <= 50 ? obedient(body) : void child.kill("SIGINT"));
    expect((await result).code).toBe(1);
  });

  test("fails the plan in one line, pays for the rest, and leaves the digest valid", async () => {
    const result = await run(code(NEW), cases, "plan --test --format markdown");
    expect(result.code).toBe(1);
    expect(result.stdout.split("\n")[2]).toBe(
      "❌ **Tone is worse**: 60 → 45 of 60 right; 15 broken, 0 fixed; rude 100% → 50%.",
    );
    expect(result.stdout).toContain("**rules was not tested**: it changes, and has no cases.");
    expect(result.stdout).toMatch(
      /<details>.*sarcasm-0.*said rude: The old reason.*said kind: The new reason.*Digest/s,
    );
    expect(judge.calls).toHaveLength(70);
  });

  test("costs nothing the second time, and an edit pays for the new version alone", async () => {
    const { judges } = JSON.parse((await run(code(NEW), cases, "test --format json")).stdout);
    expect(judges).toMatchObject([
      {
        name: "Tone",
        verdict: "worse",
        p_value: expect.closeTo(2 ** -15, 9),
        after: { agreement: 0.75, kappa: 0.5 },
      },
    ]);
    expect(judge.calls).toHaveLength(0);
    expect((await run(code(`${OLD} Be fair.`), cases, "test")).code).toBe(0);
    expect(judge.calls).toHaveLength(60);
  });
});

test("a sensitive prompt, its labels and its reasons reach neither the output nor the cache", async () => {
  script = (body) => ({ ...obedient(body), reason: body.messages[0].content });
  const cases = casesFile("secret", many(8, "case", "classified", "classified", "open"));
  const { stdout, stderr } = await run(code(NEW), cases, "test --format json");
  expect(JSON.parse(stdout).judges).toMatchObject([
    { name: "secret", verdict: "worse", after: { right: 0 } },
  ]);
  const cache = join(folder, ".evalform", "cache");
  const files = readdirSync(cache).map((name) => readFileSync(join(cache, name), "utf8"));
  const decoded = files.flatMap((file) => file.split(/\s/)).map((word) => Buffer.from(word, "base64url"));
  expect([stdout, stderr, ...files, ...decoded].join()).not.toMatch(/hunter2|classified/);
});

describe("preview", () => {
  const PREVIEW = "preview --spans spans.jsonl --judge --save-cases saved/tone.csv";

  test("tries a version behind a hold on all the samples asked for, and saves the disputed ones first", async () => {
    const result = await run(code(NEW, { attached: { hold_version: 1 } }), {}, `${PREVIEW} --samples 60`);
    expect(result).toMatchObject({ code: 0, stderr: expect.stringContaining("users' words") });
    expect(result.stdout).toMatch(/holds v1, so Tone v2 runs only.*disagree on 3 of 60 spans/s);
    const saved = readFileSync(join(folder, "saved", "tone.csv"), "utf8");
    expect(
      saved
        .split("\n")
        .slice(1, 5)
        .map((row) => /,'=\d+ .*new=(\w+)/.exec(row)[1]),
    ).toEqual(["rude", "rude", "rude", "kind"]);
    expect(saved).not.toContain("example.com");
  });

  test("asks for no labels when it saved nothing", () => {
    expect(savedText({ path: "tone.csv", added: 0, kept: 6 })).toMatch(/^No span .* unchanged\.$/);
  });

  test("fails when the proposed version gives no score", async () => {
    script = (body) => (body.model === "mistral-small-latest" ? obedient(body) : { status: 400 });
    const larger = code(OLD, { tone: { model: '"mistral-large-latest"' } });
    expect(await run(larger, {}, PREVIEW)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("The proposed version of Tone gave no score"),
    });
  });

  test("says that --judge-model hides a change of model, and compares nothing", async () => {
    const larger = code(OLD, { tone: { model: '"mistral-large-latest"' } });
    const { stdout } = await run(larger, {}, PREVIEW, { EVALFORM_JUDGE_MODEL: "local" });
    expect(stdout).toMatch(/from mistral-small-latest to mistral-large-latest was not tried.*puts local/);
    expect(stdout).not.toContain("disagree");
  });
});

test("a re-pin of another team's scorer runs our cases, against the copy that runs", async () => {
  studioEdit(workspace, shared, NEW);
  const cases = casesFile("shared", [...many(6, "lost", true, true, false), scripted("kept", "no", false)]);
  const { stdout, code: exit } = await run(code(OLD), cases, "plan --test --format json");
  expect([exit, JSON.parse(stdout).tests.judges]).toMatchObject([
    1,
    [{ name: "shared", verdict: "worse", before: { version: 1, right: 7 }, after: { version: 2, right: 1 } }],
  ]);
});

test("JSON says why nothing was tested", async () => {
  const errorsOf = async (cases, env) =>
    JSON.parse((await run(code(OLD), cases, "test --format json", env)).stdout).errors.join();
  expect(await errorsOf({})).toContain("There are no cases.");
  const cases = casesFile("tone", [scripted("one", "kind", "kind")]);
  expect(await errorsOf(cases, { MISTRAL_API_KEY: "wrong" })).toMatch(/401.*The plan failed/s);
});
