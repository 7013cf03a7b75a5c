// Keys, workspaces, gateways and rate limits.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { envFor } from "../support/cli";
import { attach, dataScorer, liveEval, scorer, studioScorer, text } from "../support/hcl";
import { newStack, textOf } from "../support/stack";

const BASE = [scorer("s"), liveEval("l", [attach("s")])];
const NO_WHOAMI = { path: "whoami", status: 404, shape: "gateway", times: Infinity } as const;

describe("only a confirmed absence drops an object from state", () => {
  test("the key of another workspace, with and without whoami", async () => {
    const [ours, theirs] = [await newStack(), await newStack()];
    await ours.given(...BASE);
    const state = ours.state();
    ours.env = envFor(theirs.workspace);
    expect(textOf(await ours.refuses(["wrong-workspace"]), "wrong-workspace")).toContain("another workspace");
    // Without its scorer in the code, the live eval is read too.
    await ours.write().refuses(["wrong-workspace", "wrong-workspace"]);
    theirs.workspace.inject(NO_WHOAMI);
    await ours.refuses(["wrong-workspace", "wrong-workspace"]);
    expect(ours.state()).toEqual(state);
    expect(theirs.writes()).toEqual([]);
  });

  test("a gateway's 404, a 401, an outage, and a single false 404", async () => {
    const stack = await (await newStack()).given(...BASE);
    const state = stack.state();
    const faults = [
      [{ status: 404, shape: "gateway" }, /gateway or proxy/],
      [{ status: 401 }, /API key is wrong/],
      [{ status: 503 }, /503.*request id/],
    ] as const;
    for (const [fault, cause] of faults) {
      stack.workspace.inject({ path: "pipelines", times: Infinity, ...fault });
      expect(textOf(await stack.refuses(["api-error"]), "api-error")).toMatch(cause);
      stack.workspace.clearFaults();
    }
    stack.workspace.inject({ path: "pipelines/", status: 404 });
    await stack.isSettled();

    stack.workspace.inject({ method: "DELETE", status: 404, shape: "gateway" });
    expect((await stack.write(scorer("s")).apply()).errors).toEqual(["api-error"]);
    expect(stack.state()).toEqual(state);
  });
});

test("a service account's key fails the plan before the scorer exists", async () => {
  const stack = await newStack({ principal: "service_account", readings: { serviceAccounts: "read-write" } });
  const run = await stack.write(...BASE).refuses(["service-account-key"]);
  expect(textOf(run, "service-account-key")).toContain("live evals need a user's key");
  await stack.given(scorer("s"));
});

test("a lower tier and an unknown model fail the plan", async () => {
  const free = await newStack({ tier: "B" });
  expect((await free.write(scorer("s")).plan()).errors).toContain("not-enterprise");
  const stack = await newStack();
  const run = await stack
    .write(scorer("s", { model: text("mistral-smal-latest") }))
    .refuses(["unknown-model"]);
  expect(textOf(run, "unknown-model")).toContain("Choose a chat model");
});

test("without whoami and the model list, the run goes on and says what it could not check", async () => {
  const stack = await newStack();
  stack.workspace.inject(NO_WHOAMI);
  stack.workspace.inject({ path: "models", status: 500, times: Infinity });
  const run = await stack.write(...BASE).apply();
  expect(run.errors).toEqual([]);
  expect(textOf(run, "not-checked")).toMatch(/key's type, tier and workspace could not be checked/);
  expect(textOf(run, "not-checked")).toMatch(/models could not be checked/);

  stack.workspace.studio.deleteLiveEval(stack.state().l.id);
  expect((await stack.plan()).changes).toEqual({ "evalform_live_eval.l": "create" });
});

test("no key, a wrong key, no server and plain HTTP to another host each give one error", async () => {
  const stack = (await newStack()).write('provider "evalform" {}', ...BASE, scorer("t"));
  const good = stack.env;
  const cases = [
    [{ MISTRAL_API_KEY: "" }, /no-key/],
    [{ MISTRAL_API_KEY: "wrong" }, /API key is wrong/],
    [{ MISTRAL_SERVER_URL: "http://127.0.0.1:9" }, /could not reach the server/],
    [{ MISTRAL_SERVER_URL: "http://mistral.invalid" }, /plain HTTP/],
    [{ EVALFORM_OVERRIDE: "https://mistral.invalid" }, /loopback/],
  ] as const;
  for (const [env, cause] of cases) {
    stack.env = { ...good, ...env };
    expect((await stack.plan()).findings.map((finding) => finding.text)).toEqual([
      expect.stringMatching(cause),
    ]);
  }
});

test("the key reaches no output, trace log, state or plan", async () => {
  const apiKey = "sk-5ecret-0123456789";
  const stack = await newStack({ apiKey });
  stack.env = { ...stack.env, TF_LOG: "trace", TF_LOG_PATH: join(stack.folder, "trace.log") };
  const runs = [
    await stack.write(...BASE).plan(),
    await stack.run("show", "-json", "plan"),
    await stack.applySaved(),
  ];
  stack.workspace.inject({ path: "scorers/", status: 401 });
  runs.push(await stack.plan());
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 1]);

  const files = readdirSync(stack.folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  const texts = [
    ...runs.map(({ output }) => output),
    ...files.map(({ name }) => readFileSync(join(stack.folder, name), "latin1")),
  ];
  expect(texts.filter((it) => it.includes(apiKey))).toEqual([]);
});

test("two provider blocks keep to their own workspaces", async () => {
  const [stack, other] = [await newStack(), await newStack()];
  const second = `provider "evalform" {\nalias = "other"\nserver_url = "${other.workspace.url}"\n}`;
  await stack.given(second, scorer("s"), scorer("t", { name: text("s"), provider: "evalform.other" }));
  expect([stack, other].map(({ workspace }) => workspace.studio.scorers().length)).toEqual([1, 1]);
});

test("a small stack makes as many requests in a crowded workspace as in an empty one", async () => {
  const counts = [];
  for (const crowd of [0, 1000]) {
    const stack = await newStack();
    studioScorer(stack.workspace, "theirs");
    for (let index = 0; index < crowd; index++) studioScorer(stack.workspace, `Other ${index}`);
    await stack
      .write(scorer("mine"), dataScorer("theirs"), liveEval("l", [attach("mine"), attach("data.theirs")]))
      .apply();
    await stack.isSettled();
    counts.push(stack.workspace.requests.length);
  }
  expect(counts[1]).toBe(counts[0]);
});

test.each([true, false])(
  "300 resources meet a rate limit (Retry-After: %s)",
  async (retryAfter) => {
    const stack = await newStack({ rateLimit: { perSecond: 60, retryAfter } });
    const definitions =
      "[for s in slice(evalform_scorer.s, count.index * 2, count.index * 2 + 2) : { scorer = s.ref }]";
    stack.write(
      scorer("s", { count: 200, name: '"Scorer ${count.index}."' }),
      liveEval("l", [], { count: 100, name: '"Live eval ${count.index}."', definitions }),
    );
    expect((await stack.apply("-parallelism=50")).errors).toEqual([]);
    expect(stack.workspace.requests.some(({ status }) => status === 429)).toBe(true);
    expect([stack.workspace.studio.scorers().length, stack.workspace.studio.liveEvals().length]).toEqual([
      200, 100,
    ]);
  },
  400_000,
);
