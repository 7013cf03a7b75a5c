// `plan --spans`, `plan --since` and `preview`, through the CLI and the real engine.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { startWorkspace } from "../../../src/workspace";
import { envFor, PROVIDER_HCL, runCli, tempFolder, writeFiles } from "../../support/cli";
import { attach, liveEval, prompted, sampled, selectors } from "../../support/hcl";
import { chatServer, jsonLines, messages, request } from "../../support/spans";

const HOUR = 3_600_000;

/** Over half a day: 40 spans of the bot, 50 of the shop and 10 of neither. */
const requests = Array.from({ length: 100 }, (_, number) =>
  request(
    {
      "service.name": number < 40 ? "bot" : number < 90 ? "shop" : "other",
      "app.product_name": "Private kettle",
      "gen_ai.input.messages": messages("user", `private \u001b[2J${number % 2 ? "odd" : "even"}`),
      "gen_ai.output.messages": messages("assistant", "private"),
    },
    Date.now() - 13 * HOUR + (number * 12 * HOUR) / 99,
  ),
);

const SCALE = { output_spec: '{ type = "numeric", min = 1, max = 5 }' };
const OLD_PROMPT = "Old: {{ transcript }}";
const NEW_PROMPT = `New: {{ product }} {{ transcript }}${" and more".repeat(40)}`;
const WIDER = { selectors: selectors("service.name IN ('bot', 'shop')") };
const product = (source = "app.product_name") => ({ mapping: `{ product = "${source}" }` });

const DEPLOYED = [prompted("s", OLD_PROMPT, SCALE), liveEval("l", [attach("s", sampled(20))])];
const proposed = (source?) => [
  prompted("s", NEW_PROMPT, SCALE),
  liveEval("l", [attach("s", { ...sampled(20), ...product(source) })], WIDER),
];

let workspace;
let folder;

function run(blocks, command, env = {}) {
  writeFiles(folder, { "main.tf": [PROVIDER_HCL, ...blocks].join("\n") });
  return runCli(folder, command.split(" "), { ...envFor(workspace), ...env });
}

async function json(blocks, command, env = {}) {
  const { code, stdout, stderr } = await run(blocks, `${command} --format json`, env);
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.not.stringContaining("Error") });
  return JSON.parse(stdout);
}

beforeAll(async () => {
  workspace = await startWorkspace();
  folder = tempFolder({
    "spans.jsonl": jsonLines(requests),
    "moment.jsonl": jsonLines([requests[0]]),
    "prices.json": '{"other": {"input": 1, "output": 1}}',
    "broken.jsonl": "{}\nx\n",
  });
  expect((await run(DEPLOYED, "apply --auto-approve")).code).toBe(0);
  workspace.clearLog();
});
afterEach(() => expect(workspace.writes()).toEqual([]));
afterAll(() => workspace.close());

describe("plan", () => {
  test("gives spans and calls before and after, under the same digest, without span content", async () => {
    const plan = await json(proposed(), "plan --spans spans.jsonl");
    expect(plan.traffic).toMatchObject([
      {
        address: "evalform_live_eval.l",
        spans: { before: 40, after: 90 },
        judge_calls: { before: 8, after: 18 },
        per_day: { judge_calls: { before: 16, after: 36 } },
      },
    ]);
    expect(plan.diagnostics).toEqual([]);
    expect(JSON.stringify(plan)).not.toMatch(/private/i);
    expect((await json(proposed(), "plan")).digest).toBe(plan.digest);
  });

  test("says that a mistyped mapping is never filled, and names the nearest attribute", async () => {
    const { stdout, code } = await run(
      proposed("app.prodcut_name"),
      "plan --spans spans.jsonl --format markdown",
    );
    expect(code).toBe(0);
    expect(stdout.split("\n")[2]).toBe("Estimated judge calls a day: 16 → 36 (2.3 times as many).");
    expect(stdout).toMatch(/filled on 0 of 90 spans.*Did you mean.*app\.product_name/);
    expect(stdout).not.toMatch(/private/i);
  });

  test("fails above --max-judge-calls, and saves no plan", async () => {
    const over = await run(proposed(), "plan --spans spans.jsonl --max-judge-calls 35 --out over.plan");
    expect(over).toMatchObject({ code: 1, stderr: expect.stringContaining("about 36 judge calls a day") });
    expect(over.stdout).toContain("80 → 180");
    expect(over.stdout).not.toContain("Digest");
    expect(existsSync(join(folder, "over.plan"))).toBe(false);
    expect((await run(proposed(), "plan --spans spans.jsonl --max-judge-calls 36")).code).toBe(0);
  });

  test.each([
    ["plan --spans moment.jsonl --max-judge-calls 9", "cannot be checked"],
    ["plan --spans spans.jsonl --max-cost 0.0001", "a day, and the limit is $0.0001"],
    [
      "plan --spans spans.jsonl --max-cost 9 --prices prices.json",
      'No price is known for "mistral-small-latest"',
    ],
    ["plan --max-cost 9", "needs --spans or --since"],
    ["plan --max-judge-calls 9", "needs --spans or --since"],
    ["plan --spans broken.jsonl", "broken.jsonl, line 2"],
    ["preview", "needs spans"],
    ["preview --local --judge --spans spans.jsonl", "there are no scores"],
  ])("`%s` fails with its cause", async (command, words) => {
    expect(await run(DEPLOYED, command)).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
  });

  test("counts a held judge with the prompt that it runs", async () => {
    const held = [
      prompted("s", NEW_PROMPT, SCALE),
      liveEval("l", [attach("s", { ...sampled(20), hold_version: 1 })]),
    ];
    const [{ prompt_tokens }] = (await json(held, "plan --spans spans.jsonl")).traffic;
    expect(prompt_tokens).toEqual({ before: 91, after: 91 });
  });

  test("shows a filter that is known only after apply as unknown, and a sensitive one not at all", async () => {
    const later = liveEval("l", [attach("s")], {
      selectors: `[{ filter = "a = '\${terraform_data.d.id}'" }]`,
    });
    const secret = liveEval("m", [attach("s")], { selectors: `[{ filter = sensitive("hidden.key = 1") }]` });
    const plan = await json(
      [DEPLOYED[0], 'resource "terraform_data" "d" {}', later, secret],
      "plan --spans spans.jsonl",
    );
    expect(plan.traffic.map(({ spans }) => spans)).toEqual([
      { before: 40, after: null },
      { before: 0, after: 0 },
    ]);
    expect(plan.diagnostics.map(({ code }) => code)).toContain("no-match");
    expect(JSON.stringify(plan)).not.toContain("hidden.key");
  });

  test("--since reads the spans of the server in the provider block, and has none to count at first", async () => {
    const provider = `provider "evalform" {\nserver_url = "${workspace.url}"\napi_key = "${workspace.apiKey}"\n}`;
    const plan = () =>
      json([provider, ...proposed()], "plan --since 24h", {
        MISTRAL_SERVER_URL: "http://127.0.0.1:9",
        MISTRAL_API_KEY: undefined,
      });
    expect((await plan()).traffic[0].spans).toEqual({ before: null, after: null });
    await fetch(`${workspace.url}/telemetry/v1/traces`, {
      method: "POST",
      headers: { authorization: `Bearer ${workspace.apiKey}`, "content-type": "application/json" },
      body: JSON.stringify({ resourceSpans: requests.flatMap((one) => one.resourceSpans) }),
    });
    expect(await plan()).toMatchObject({
      traffic: [{ spans: { before: 40, after: 90 }, per_day: { judge_calls: { before: 8, after: 18 } } }],
      traffic_source: { since: "24h", spans_read: 100, spans_total: 100 },
    });
  });
});

describe("preview", () => {
  /** The old prompt always gets 4. The new one gets 2 on odd spans. */
  const script = ({ messages: [{ content }] }) => ({
    reason: "Scripted.",
    score: /^New.*odd/.test(content) ? 2 : 4,
  });

  test("shows the proposed prompt as the judge would read it, safe for a terminal", async () => {
    const { stdout } = await run(proposed(), "preview --spans spans.jsonl");
    expect(stdout).toContain("selects 90");
    expect(stdout.match(/New: Private kettle user: private \\u001b\[2J/g)).toHaveLength(2);
  });

  test("--judge runs both versions on the same spans, within the cap, and keeps Mistral's key at home", async () => {
    const judge = await chatServer(script);
    const command = `preview --spans spans.jsonl --judge --judge-url ${judge.url} --judge-model local --samples 20 --max-calls 21`;
    const [{ samples, comparison }] = (await json(proposed(), command)).live_evals[0].judges;
    expect(judge.calls.map(({ key, body }) => [key, body.model])).toEqual(
      Array(20).fill([undefined, "local"]),
    );
    const odd = samples
      .slice(0, 10)
      .filter(({ prompt }) => prompt.includes("odd"))
      .map(({ span_id }) => span_id);
    expect(odd.length).toBeGreaterThan(0);
    expect(comparison).toMatchObject({
      spans: 10,
      deployed: { mean: 4 },
      proposed: { mean: 4 - odd.length / 5 },
      disagreements: odd,
    });

    const { stdout } = await run(proposed(), command);
    expect(stdout).toContain(
      `falls from 4 to ${4 - odd.length / 5}. The versions disagree on ${odd.length} of 10 spans.`,
    );
  });

  test("--judge counts failures, and fails when there is no score", async () => {
    const judge = await chatServer(() => ({ reason: "", score: 9 }));
    const { code, stdout } = await run(
      proposed(),
      `preview --spans spans.jsonl --judge --judge-url ${judge.url} --samples 3`,
    );
    expect(stdout.match(/3 failed \(off-scale\)/g)).toHaveLength(2);
    expect([code, stdout]).toEqual([1, expect.not.stringContaining("mean")]);
  });
});

test("a stale copy is what runs before, whatever the scorer has become", async () => {
  const [{ slug }] = workspace.studio.scorers();
  const config = {
    model: "mistral-small-latest",
    prompt_template: NEW_PROMPT,
    output_spec: { type: "numeric", min: 1, max: 5 },
  };
  workspace.studio.editScorer(slug, { config });
  const [{ prompt_tokens }] = (await json(proposed(), "plan --spans spans.jsonl")).traffic;
  expect(prompt_tokens.before).toBe(91);
  expect(prompt_tokens.after).toBeGreaterThan(1500);
});
