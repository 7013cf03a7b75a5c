import { Judge } from "../../src/judging/judge";
import { chatBaseUrl, judgeEndpoint } from "../../src/judging/judge-endpoint";
import { compilePrompt } from "../../src/judging/prompt";
import { chatServer, completion } from "../support/spans";

const timing = { replyMs: 5000, searchMs: 5000, backoffMs: 5, rateLimitMs: 300 };
const numeric = { type: "numeric", min: 1, max: 5 };
const labels = { type: "categorical", labels: ["good", "bad"] };

async function judged(script, output_spec = numeric, { prompt = () => "Judge this", ...times } = {}) {
  const { url, calls } = await chatServer(script);
  const judge = new Judge({ serverUrl: url, apiKey: "key" }, { ...timing, ...times });
  const params = { temperature: 0, top_p: null, random_seed: 7 };
  const verdict = await judge.score({ model: "small", prompt_template: "", output_spec, params }, prompt);
  await judge.close();
  return { verdict, calls };
}

test("one chat completion carries one user message, the params and a strict schema", async () => {
  const { verdict, calls } = await judged(() => ({ reason: "Right.", score: 4.5 }));
  expect(verdict).toEqual({ ok: true, score: { value: 4.5, label: null, explanation: "Right." } });
  const schema = {
    type: "object",
    properties: { reason: { type: "string" }, score: { type: "number", minimum: 1, maximum: 5 } },
    required: ["reason", "score"],
    additionalProperties: false,
  };
  const body = {
    model: "small",
    messages: [{ role: "user", content: "Judge this" }],
    temperature: 0,
    random_seed: 7,
    response_format: { type: "json_schema", json_schema: { name: "verdict", strict: true, schema } },
  };
  expect(calls).toEqual([{ path: "/v1/chat/completions", key: "Bearer key", body }]);
});

test.each([
  [labels, "bad", "bad"],
  [{ type: "boolean" }, false, "false"],
])("%j gives a label", async (spec, answer, label) => {
  expect((await judged(() => ({ reason: "", label: answer }), spec)).verdict.score).toMatchObject({
    label,
    value: null,
  });
});

test("a reasoning model's thinking is no part of its answer", async () => {
  const chunks = [
    { type: "thinking", thinking: [] },
    { type: "text", text: '{"reason":"","score":2}' },
  ];
  expect((await judged(() => ({ status: 200, body: completion(chunks) }))).verdict.score.value).toBe(2);
});

test("a rate limit that lifts is waited out", async () => {
  const { verdict } = await judged(
    (_, call) => (call < 3 ? { status: 429 } : { reason: "", score: 1 }),
    numeric,
    { rateLimitMs: 10_000 },
  );
  expect(verdict.ok).toBe(true);
});

test.each([
  ["out of range", { reason: "", score: 6 }, numeric, "off-scale"],
  ["a score as text", { reason: "", score: "4" }, numeric, "off-scale"],
  ["no score", { reason: "" }, numeric, "off-scale"],
  ["an unknown label", { reason: "", label: "Good" }, labels, "off-scale"],
  ["broken JSON", { status: 200, body: completion('{"score": 4', "length") }, numeric, "broken-json"],
  ["no content", { status: 200, body: completion(null) }, numeric, "broken-json"],
  ["no choice", { status: 200, body: { choices: [] } }, numeric, "no-reply"],
  ["a lasting rate limit", { status: 429, headers: { "retry-after": "60" } }, numeric, "rate-limited"],
  ["an outage", { status: 503 }, numeric, "no-reply"],
  ["a refused key", { status: 401 }, numeric, "refused"],
  ["a refused model", { status: 400, body: { message: "Invalid model" } }, numeric, "refused"],
])("%s is a failure after one call, and no score", async (_, step, spec, kind) => {
  const { verdict, calls } = await judged(() => step, spec);
  expect(verdict).toEqual({ ok: false, failure: { kind, message: expect.any(String) } });
  expect(calls).toHaveLength(1);
});

test("a slow judge is a failure", async () => {
  expect((await judged(() => undefined, numeric, { replyMs: 100 })).verdict.failure.kind).toBe("no-reply");
});

test("a prompt that does not render makes no call", async () => {
  const { verdict, calls } = await judged(() => undefined, numeric, {
    prompt: () => compilePrompt("{{ a.b }}", {})({}),
  });
  expect([verdict.failure.kind, calls]).toEqual(["render", []]);
});

describe("the endpoint", () => {
  const mistral = { serverUrl: "https://workspace.example", apiKey: "mistral-key" };
  afterEach(() => delete process.env.EVALFORM_JUDGE_API_KEY);

  test("is the workspace's server, or none", () => {
    process.env.EVALFORM_JUDGE_API_KEY = "own-key";
    expect(judgeEndpoint({}, mistral)).toEqual(mistral);
    expect(judgeEndpoint({})).toBeNull();
  });

  test("gets Mistral's key only on Mistral's origin", () => {
    const keyFor = (judgeUrl) => judgeEndpoint({ judgeUrl }, mistral).apiKey;
    expect(keyFor("https://workspace.example/v1")).toBe("mistral-key");
    expect(keyFor("https://workspace.example:8443")).toBeUndefined();
    expect(keyFor("https://workspace.example.other.example")).toBeUndefined();
    process.env.EVALFORM_JUDGE_API_KEY = "own-key";
    expect(keyFor("https://other.example")).toBe("own-key");
  });

  test.each(["", "/", "/v1/", "/v1/chat/completions"])("may end in %j", (path) => {
    expect(chatBaseUrl(`https://other.example${path}`)).toBe("https://other.example/v1");
  });
});
