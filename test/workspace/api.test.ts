import fc from "fast-check";
import { request } from "node:http";
import { pipelineResponse, scorerResponse, whoamiResponse } from "../../src/model/responses";
import { READINGS, startWorkspace, UNKNOWNS } from "../../src/testing";
import { searchFor } from "../../src/workspace/listing";
import { config, liveEval, open, scorer } from "./support";

describe.each(Object.keys(READINGS))("under the %s readings", (readings) => {
  test("a scorer gets a version only when its config changes, and a repeated POST makes a twin", async () => {
    const { call } = await open({ readings });
    const made = await call("POST", "scorers", scorer());
    expect(made.status).toBe(201);
    expect(scorerResponse.parse(made.body).slug).toMatch(/^refund-accuracy-[0-9a-f]{8}$/);
    expect(made.body.latest_version.variables).toEqual(["policy"]);
    const versions = [];
    for (const body of [
      {},
      { name: "New" },
      { config: config() },
      { config: config("B") },
      { config: config() },
    ]) {
      versions.push((await call("PATCH", `scorers/${made.body.slug}`, body)).body.latest_version.version);
    }
    expect(versions).toEqual([1, 1, 1, 2, 3]);
    expect((await call("POST", "scorers", scorer())).body.slug).not.toBe(made.body.slug);
    expect((await call("DELETE", `scorers/${made.body.slug}`)).status).toBe(405);
  });

  test("only `definitions` moves pins, and it moves all of them", async () => {
    const { call, studio } = await open({ readings });
    const definitions = ["A", "B"].map((name) => ({ slug: studio.createScorer(scorer(name)).slug }));
    const { id } = (await call("POST", "pipelines", liveEval("", { definitions }))).body;
    for (const { slug } of definitions) studio.editScorer(slug, { config: config("New") });
    const pinsAfter = async (body) =>
      pipelineResponse
        .parse((await call("PUT", `pipelines/${id}`, body)).body)
        .pipeline_configs.map((copy) => [copy.scorer_version, copy.definition.prompt]);
    expect(await pinsAfter({ enabled: false, name: "Renamed" })).toEqual(
      Array(2).fill([1, config().prompt_template]),
    );
    expect(await pinsAfter({ definitions })).toEqual(Array(2).fill([2, "New"]));
    expect((await call("DELETE", `pipelines/${id}`)).status).toBe(204);
    expect((await call("DELETE", `pipelines/${id}`)).body.detail.error_code).toBe("PIPELINE_NOT_FOUND");
  });

  test("pages hold every row once, and `q` and the flags narrow them", async () => {
    const { call, studio } = await open({ readings });
    for (let n = 0; n < 120; n++) studio.createScorer(scorer(`Tone ${n}`));
    studio.createScorer(scorer("Other", { description: "Checks the TONE" }));
    const list = async (query) => (await call("GET", `scorers?${query}`)).body.scorers;
    const pages = await Promise.all([1, 2, 3].map((page) => list(`q=tone&page=${page}`)));
    expect(new Set(pages.flatMap((page) => page.results.map((row) => row.slug))).size).toBe(121);
    expect(pages.map((page) => [page.count, Boolean(page.next)])).toEqual([
      [121, true],
      [121, true],
      [121, false],
    ]);
    expect((await list("")).count).toBe(124);
    expect((await list("created_by_me=true")).count).toBe(121);
    expect((await list("ootb=true")).results.map((row) => row.slug)).toContain("toxicity-0b000001");
    expect((await call("GET", "scorers?page_size=101")).status).toBe(422);
  });
});

test("the presets take every value of every unknown, and the environment picks one", async () => {
  for (const [name, values] of Object.entries(UNKNOWNS)) {
    expect(new Set(Object.values(READINGS).map((preset) => preset[name]))).toEqual(new Set(values));
  }
  const env = jest.replaceProperty(process, "env", { EVALFORM_TEST_READING: "contrary" });
  expect((await open({ readings: undefined })).studio.createScorer(scorer("A ")).name).toBe("A");
  process.env.EVALFORM_TEST_READING = "typo";
  await expect(startWorkspace()).rejects.toThrow('EVALFORM_TEST_READING is "typo". Use one of: likely');
  env.restore();
});

test("what the API refuses is refused, and changes nothing", async () => {
  const { call, studio } = await open();
  const { slug } = studio.createScorer(scorer());
  const { id } = studio.createLiveEval(liveEval(slug));
  const before = [studio.scorers(), studio.liveEvals()];
  const put = (body) => ["PUT", `pipelines/${id}`, { description: "Changed", ...body }];
  const cases = [
    [["POST", "scorers", "{"], 422, /not JSON/],
    [["POST", "scorers", scorer("1st")], 422, /body.name: must start with a letter/],
    [["POST", "scorers", scorer("A", { config: config("{% if %}") })], 422, /Invalid template, line 1/],
    [["PATCH", `scorers/${slug}`, { name: "B", config: config("x", { extra: 1 }) }], 422, /extra/],
    [["PATCH", "scorers/toxicity-0b000001", { name: "Mine" }], 403, /Built-in/],
    [["GET", "scorers/nothing"], 404, /not found/],
    [["GET", "pipelines/refund-bot"], 422, /UUID/],
    [["POST", "pipelines", liveEval(slug)], 409, /already exists/],
    [put({ enabled: null }), 422, /enabled/],
    [put({ selectors: [{ source_kind: "log" }] }), 422, /span/],
    [put({ selectors: [{ source_kind: "span", filter: "a = (" }] }), 422, /Invalid filter/],
    [put({ definitions: [{ slug, version: 1 }] }), 422, /version/],
    [put({ definitions: [{ slug, mapping: { transcript: "x" } }] }), 422, /not a variable/],
    [put({ definitions: [{ slug: "nothing" }] }), 404, /Scorer/],
  ];
  for (const [args, status, message] of cases) {
    const reply = await call(...args);
    expect([reply.status, reply.body.detail.message]).toEqual([status, expect.stringMatching(message)]);
    expect(reply.headers.get("x-request-id")).toBeTruthy();
  }
  expect([studio.scorers(), studio.liveEvals()]).toEqual(before);
});

test("the gateway refuses a wrong key, an unknown path, a huge body and a foreign Host", async () => {
  const { call, url } = await open();
  expect((await call("GET", "scorers", undefined, { authorization: "Bearer x" })).body).toEqual({
    detail: "Invalid API Key",
  });
  const lost = await call("GET", "/v2/scorers");
  expect([lost.status, lost.body.request_id]).toEqual([404, lost.headers.get("x-request-id")]);
  expect((await call("POST", "scorers", Buffer.alloc(17 << 20))).status).toBe(413);
  const foreign = await new Promise((resolve) =>
    request(`${url}/v1/whoami`, { headers: { host: "example.test" } }, resolve).end(),
  );
  expect(foreign.resume().statusCode).toBe(421);
});

test("key type, tier, workspace and models are as the options say", async () => {
  const workspace = { id: "w-1", name: "Staging" };
  const robot = await open({ principal: "service_account", workspace, models: ["only"] });
  expect(whoamiResponse.parse((await robot.call("GET", "/v1/whoami")).body)).toMatchObject({
    principal: { principal_type: "service_account" },
    workspace,
  });
  expect((await robot.call("GET", "/v1/models")).body.data.map((card) => card.id)).toEqual(["only"]);
  expect((await robot.call("GET", "/v1/models/only")).body.capabilities.completion_chat).toBe(true);
  const { slug } = (await robot.call("POST", "scorers", scorer())).body;
  expect((await robot.call("POST", "pipelines", liveEval(slug))).status).toBe(403);
  expect((await (await open({ tier: "B" })).call("GET", "scorers")).status).toBe(403);
});

test("any name gives a slug that a live eval accepts", async () => {
  const { studio } = await open();
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 20 }), (text) => {
      const { slug } = studio.createScorer(scorer([...`語${text.repeat(20)}`].slice(0, 200).join("")));
      studio.deleteLiveEval(studio.createLiveEval(liveEval(slug)).id);
    }),
    { seed: 1 },
  );
});

test("under SQL's wildcards, a text finds itself once escaped, and a bare backslash does not", () => {
  fc.assert(
    fc.property(fc.string(), (text) =>
      searchFor(text.replace(/[\\%_]/g, "\\$&"), READINGS.contrary)(`a${text}b`),
    ),
    { seed: 1 },
  );
  expect(["a%c", "a_c", "a\\c"].map((q) => searchFor(q, READINGS.contrary)("a\\c"))).toEqual([
    true,
    true,
    false,
  ]);
});
