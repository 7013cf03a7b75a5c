import fc from "fast-check";
import { appendFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import protobuf from "protobufjs";
import * as z from "zod";
import { GENERATION, Retained } from "../../src/workspace/telemetry/retained";
import { tempFolder } from "../support/cli";
import { config, liveEval, open, scorer } from "./support";
import { batch, chatServer, span, TRACES } from "./traffic";

const COUNT = { metric: { measure: "span_id", aggregation: "count" } };
const count = async (call, table = "spans") =>
  (await call("POST", `${table}/aggregate`, COUNT)).body.data[0].metric_value;

/** The judge is asked for the span's attribute `say`. */
async function judged(answer, sampling?) {
  const judge = await chatServer(answer);
  const workspace = await open({ judge });
  const { slug } = workspace.studio.createScorer(scorer("Echo", { config: config("{{ attr('say') }}") }));
  const { id } = workspace.studio.createLiveEval(liveEval(slug, { definitions: [{ slug, sampling }] }));
  return { ...workspace, judge, id };
}

describe("ingest", () => {
  const gzip = { "content-encoding": "gzip" };
  test.each([
    ["broken JSON", "{", {}, 400, "not one JSON value"],
    ["other JSON", { spans: [] }, {}, 400, "resourceSpans"],
    ["a million empty spans", batch(Array(1_000_000).fill({})), {}, 413, "value for every"],
    ["too many values", batch(Array(1_000_000).fill({ kind: 1 })), {}, 413, "2,000,000 values"],
    ["another type", "{}", { "content-type": "text/plain" }, 415, "Content-Type"],
    ["another compression", "{}", { "content-encoding": "zstd" }, 415, "is zstd"],
    ["broken gzip", "{}", gzip, 400, "not gzip"],
    ["too much once unzipped", gzipSync(Buffer.alloc(17 << 20)), gzip, 413, "unzipped"],
    [
      "too much with its resource",
      batch(Array(99).fill(span()), { big: "x".repeat(1 << 20) }),
      {},
      413,
      "resources",
    ],
  ])("refuses %s and keeps nothing of it", async (_, body, headers, status, message) => {
    const { call } = await open();
    expect(await call("POST", TRACES, body, headers)).toMatchObject({
      status,
      body: { message: expect.stringContaining(message) },
    });
    expect(await count(call)).toBe(0);
  });

  test.each([
    ["broken protobuf", Buffer.from([10, 200]), {}, 400, "not protobuf"],
    [
      "millions of empty messages",
      Buffer.alloc(4_000_000, Buffer.from([10, 0])),
      {},
      413,
      "2,000,000 values",
    ],
    ["a body past the limit", Buffer.alloc(17 << 20), {}, 413, "at most"],
    ["a wrong key", Buffer.alloc(0), { authorization: "Bearer other" }, 401, "Invalid API Key"],
  ])("refuses %s in protobuf", async (_, body, headers, status, message) => {
    const { url, apiKey } = await open();
    const type = "application/x-protobuf";
    const reply = await fetch(url + TRACES, {
      method: "POST",
      body,
      headers: { authorization: `Bearer ${apiKey}`, "content-type": type, ...headers },
    });
    expect([reply.status, reply.headers.get("content-type")]).toEqual([status, type]);
    const { root } = protobuf.parse(
      'syntax = "proto3"; message Status { int32 code = 1; string message = 2; }',
    );
    expect(root.lookupType("Status").decode(Buffer.from(await reply.arrayBuffer())).message).toContain(
      message,
    );
  });

  test("keeps the good spans of a batch, and counts the others", async () => {
    const { call } = await open();
    const spans = [span(), { ...span(), spanId: "" }, span({ big: "x".repeat(5 << 20) })];
    expect((await call("POST", TRACES, batch(spans))).body.partialSuccess.rejectedSpans).toBe("2");
    expect((await call("POST", TRACES, `\uFEFF${JSON.stringify(batch([span()]))}\r\n`)).body).toEqual({});
    expect(await count(call)).toBe(2);
  });
});

describe("the worker", () => {
  test("scores what is selected and enabled, and counts each failure without a score", async () => {
    const answers = { good: { score: 4 }, high: { score: 9 }, broken: "{", down: 500 };
    const { call, scored, studio, id } = await judged((say) => answers[say]);
    await call("POST", TRACES, batch(Object.keys(answers).map((say) => span({ say }))));
    await call("POST", TRACES, batch([span({ say: "good" })], { "service.name": "other" }));
    studio.updateLiveEval(id, { enabled: false });
    await call("POST", TRACES, batch([span({ say: "good" })]));
    expect(await scored()).toEqual({ scored: 1, "off-scale": 1, "broken-json": 1, "no-reply": 1 });
    expect([await count(call), await count(call, "spans/evaluations")]).toEqual([6, 1]);
  });

  test("samples", async () => {
    const { call, scored } = await judged(() => ({ score: 1 }), {
      type: "attribute_hash",
      attribute: "user",
      percentage: 50,
    });
    await call("POST", TRACES, batch(Array.from({ length: 200 }, (_, n) => span({ user: `u${n}` }))));
    expect(Math.abs((await scored()).scored - 100)).toBeLessThan(25);
  });

  test("a judge that never answers costs scores, and no spans", async () => {
    const { call, close } = await judged(() => new Promise(() => {}));
    const replies = [];
    for (let n = 0; n < 3; n++) replies.push(await call("POST", TRACES, batch(Array(7000).fill(span()))));
    expect(replies.map(({ status, body }) => [status, body.partialSuccess?.errorMessage])).toEqual([
      [200, undefined],
      [200, undefined],
      [200, expect.stringContaining("too far behind")],
    ]);
    expect(await count(call)).toBe(21_000);
    await close();
  });
});

describe("search", () => {
  test("pages give each span once, newest first, at any page size", async () => {
    const { call } = await open();
    const now = Date.now();
    const spans = Array.from({ length: 30 }, (_, n) => span({}, now - 1000 + Math.floor(n / 4)));
    await call("POST", TRACES, batch([...spans, span({}, now - 2 * 3_600_000)]));
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 40 }), async (size) => {
        const ids = [];
        for (let cursor = ""; cursor !== null;) {
          const page = (await call("POST", `spans/search?page_size=${size}${cursor}`, {})).body.spans;
          ids.push(...page.results.map(({ span_id }) => span_id));
          cursor = page.cursor && `&cursor=${page.cursor}`;
        }
        expect(ids).toEqual(spans.map(({ spanId }) => spanId).reverse());
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  test("aggregates by dimension and by time", async () => {
    const { call } = await open();
    const at = (time, model, tokens) =>
      span(
        { "gen_ai.request.model": model, "gen_ai.usage.input_tokens": tokens, tier: "pro" },
        Date.parse(time),
      );
    await call(
      "POST",
      TRACES,
      batch([
        at("2026-03-01T10:00Z", "a", 10),
        at("2026-03-02T10:00Z", "a", 20),
        at("2026-03-03T10:00Z", "b", 60),
      ]),
    );
    const rows = async (aggregation, more = {}) => {
      const body = {
        metric: { measure: "usage_input_tokens", aggregation },
        search_expression: "span_attributes['tier'] = 'pro'",
        ...more,
      };
      const { data } = (
        await call("POST", "spans/aggregate?from=2026-03-01T00:00:00Z&to=2026-03-09T00:00:00Z", body)
      ).body;
      return data.map((row) => [row.time_bucket ?? row.dimensions.request_model, row.metric_value]);
    };
    const totals = await Promise.all(
      ["count", "sum", "avg", "min", "max", "p50"].map(async (name) => (await rows(name))[0][1]),
    );
    expect(totals).toEqual([3, 90, 30, 10, 60, 20]);
    const order_by = [{ field: "metric_value", direction: "desc" }];
    expect(await rows("avg", { dimensions: ["request_model"], order_by })).toEqual([
      ["b", 60],
      ["a", 15],
    ]);
    expect(await rows("sum", { time_dimension: { granularity: "week" } })).toEqual([
      ["2026-02-23T00:00:00.000Z", 10],
      ["2026-03-02T00:00:00.000Z", 80],
    ]);
  });

  test.each([
    ["spans/search?from=2026-01-01T00:00:00Z&to=2026-03-01T00:00:00Z", {}, "750 hours"],
    ["spans/search?from=2026-01-01", {}, "with a zone"],
    ["spans/search?cursor=x", {}, "cursor"],
    ["spans/search", { search_expression: "service.name = 'x'" }, "Unknown field 'service.name'"],
    ["spans/evaluations/search", { search_expression: "(" }, "Invalid filter"],
    ["spans/aggregate", { metric: { measure: "span_name", aggregation: "avg" } }, "not a number"],
  ])("%s refuses %j", async (path, body, message) => {
    const { call } = await open();
    await call("POST", TRACES, batch([span()]));
    expect((await call("POST", path, body)).body.detail.message).toContain(message);
  });
});

test("only the newest records are kept, in memory and on disk, also after a write was cut off", () => {
  const folder = tempFolder();
  const file = join(folder, "records");
  const reopen = () =>
    new Retained(file, z.object({ n: z.number() }), (row) => ({ time: 0, row, shelves: ["all"] }));
  const records = (from, length) =>
    Array.from({ length }, (_, n) => ({ record: { n: from + n }, line: `{"n":${from + n}}` }));
  const total = 2 * GENERATION.records + 10;
  reopen().add(records(0, total));
  appendFileSync(file, '{"n":');
  reopen().add(records(total, 1));
  appendFileSync(file, `{"n":${total + 1}}`);
  reopen().add(records(total + 2, 1));
  const kept = reopen().entries("all");
  expect([kept.length, kept[0].row.n, kept.at(-1).row.n]).toEqual([
    GENERATION.records + 13,
    GENERATION.records,
    total + 2,
  ]);
  expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([
    0o600, 0o600,
  ]);
});
