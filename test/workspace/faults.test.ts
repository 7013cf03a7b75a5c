import { setTimeout as sleep } from "node:timers/promises";
import { open, scorer } from "./support";

test.each([
  [{ status: 408 }, { detail: { message: "Request Timeout", error_code: "DATABASE_TIMEOUT" } }],
  [{ status: 404 }, { detail: { message: "Not Found", error_code: "SCORER_NOT_FOUND" } }],
  [
    { status: 404, shape: "gateway" },
    { message: expect.any(String), request_id: expect.any(String) },
  ],
  [{ status: 401 }, { detail: "Invalid API Key" }],
  [{ status: 422, shape: "fastapi" }, { detail: [expect.objectContaining({ msg: "Unprocessable Entity" })] }],
  [{ status: 429 }, expect.objectContaining({ object: "error", type: "rate_limited", code: "1300" })],
  [{ notJson: true }, "<html>Sign in</html>"],
])("%j answers in place of the write, or after it", async (fault, body) => {
  const { call, inject, studio } = await open();
  for (const commit of [false, true]) {
    inject({ ...fault, commit });
    expect(await call("POST", "scorers", scorer())).toMatchObject({ status: fault.status ?? 200, body });
    expect(studio.scorers()).toHaveLength(Number(commit));
  }
});

test("a dropped write is lost, made, or made late", async () => {
  const { call, inject, studio, writes } = await open();
  const names = () => studio.scorers().map(({ name }) => name);
  for (const [name, timing] of Object.entries({
    lost: {},
    made: { commit: true },
    late: { commitAfterMs: 500 },
  })) {
    inject({ drop: true, ...timing });
    await expect(call("POST", "scorers", scorer(name))).rejects.toThrow();
  }
  while (!names().includes("late")) await sleep(20);
  expect(names()).toEqual(["made", "late"]);
  expect(writes().map(({ status, body }) => [status, body.name])).toEqual([
    [0, "lost"],
    [0, "made"],
    [0, "late"],
  ]);
});

test("a late reply comes after its commit", async () => {
  const { call, inject, studio, requests } = await open();
  await new Promise((after) => {
    inject({ delayMs: 60_000, after });
    call("POST", "scorers", scorer()).catch(() => {});
  });
  expect([studio.scorers().length, requests[0].status]).toEqual([1, 0]);
});

test("method, path, skip and times choose the requests", async () => {
  const { call, inject, requests, clearFaults, clearLog, writes } = await open();
  inject({ method: "GET", path: /scorers$/g, skip: 1, times: 2, status: 429, retryAfter: 3 });
  await call("POST", "scorers", scorer());
  await call("GET", "pipelines?q=x");
  const waits = [];
  for (let n = 0; n < 4; n++) waits.push((await call("GET", "scorers")).headers.get("retry-after"));
  expect(waits).toEqual([null, "3", "3", null]);
  expect(requests[1]).toEqual({
    method: "GET",
    path: "/v1/observability/pipelines",
    query: { q: "x" },
    status: 200,
  });
  expect(writes()).toHaveLength(1);
  inject({ times: Infinity, status: 500 });
  clearFaults();
  clearLog();
  await call("GET", "scorers");
  expect(requests.map(({ status }) => status)).toEqual([200]);
});

test("callbacks are awaited on each side of the commit", async () => {
  const { call, inject, studio } = await open();
  const create = (name) => () => sleep(5).then(() => studio.createScorer(scorer(name)));
  inject({ before: create("Before"), after: create("After") });
  expect((await call("POST", "scorers", scorer("Own"))).status).toBe(201);
  expect(studio.scorers().map(({ name }) => name)).toEqual(["Before", "Own", "After"]);
});

test.each([true, false])("a rate limit refuses a burst (Retry-After: %s)", async (retryAfter) => {
  const { call, studio } = await open({ rateLimit: { perSecond: 2, retryAfter } });
  const replies = await Promise.all(Array.from({ length: 30 }, () => call("POST", "scorers", scorer())));
  const refused = replies.filter(({ status }) => status === 429);
  expect(refused[0].headers.get("retry-after")).toBe(retryAfter ? "1" : null);
  expect(studio.scorers()).toHaveLength(30 - refused.length);
});
