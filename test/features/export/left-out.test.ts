// Objects that our own workspace would refuse to store, as a server with other limits could give them.
import { readWorkspace } from "../../../src/features/export/read";
import { takeInventory } from "../../../src/features/export/inventory";
import { MistralApi } from "../../../src/api/client";
import { Transport } from "../../../src/api/http/transport";
import { createServer } from "node:http";
import { once } from "node:events";
import { studioLiveEval, studioScorer } from "../../support/hcl";
import { newWorkspace } from "./support";

/** Exports a scorer and its live eval after `spoil` has changed their wire forms. */
async function exportSpoilt(spoil) {
  const workspace = await newWorkspace();
  studioLiveEval(workspace, "Bot", studioScorer(workspace, "Tone"));
  const [[scorer], [liveEval]] = [workspace.studio.scorers(), workspace.studio.liveEvals()];
  spoil({ scorer, config: scorer.latest_version.config, liveEval });
  const replies = {
    scorers: { scorers: { count: 1, results: [scorer] } },
    pipelines: { pipelines: { count: 1, results: [liveEval] } },
    [scorer.slug]: scorer,
  };
  const server = createServer(({ url }, response) => {
    const reply = replies[url.split("?")[0].split("/").at(-1)];
    response.writeHead(reply ? 200 : 404).end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const transport = new Transport({ serverUrl: `http://127.0.0.1:${server.address().port}`, apiKey: "key" });
  try {
    const snapshot = await readWorkspace(new MistralApi(transport), () => true, jest.fn());
    return takeInventory(snapshot, {
      language: "typescript",
      code: { claims: [], labels: new Set() },
    });
  } finally {
    transport.close();
    server.close();
  }
}

test.each([
  [
    "forbidden-tag",
    ({ config }) => (config.prompt_template = "{% for a in b %}{% endfor %}{{ transcript }}"),
  ],
  ["random_seed", ({ config }) => (config.params = { random_seed: 2 ** 60 })],
  ["output_spec", ({ config }) => (config.output_spec = { type: "rubric" })],
  ["start with a letter", ({ scorer }) => (scorer.name = "1st")],
  ["not valid Unicode", ({ scorer }) => (scorer.description = "\ud83d")],
  ["token", ({ scorer }) => (scorer.description = "${TfToken[TOKEN.1]}")],
])("a scorer is listed, and attached by reference: %s", async (words, spoil) => {
  expect(await exportSpoilt(spoil)).toMatchObject({
    scorers: [],
    references: [{ slug: expect.stringContaining("tone") }],
    liveEvals: [{ name: "Bot" }],
    leftOut: [{ kind: "Scorer", why: expect.stringContaining(words) }],
  });
});

test.each([
  ["filter-syntax", ({ liveEval }) => (liveEval.selectors[0].filter = "a = (")],
  ["switched off", ({ liveEval }) => (liveEval.pipeline_configs[0].enabled = false)],
  ["source_kind", ({ liveEval }) => (liveEval.selectors[0].source_kind = "log")],
  ["not a scorer", ({ liveEval }) => liveEval.pipeline_configs.push({ pipeline_kind: "export-v1" })],
  ["sampling = ", ({ liveEval }) => (liveEval.pipeline_configs[0].sampling = { type: "new" })],
  ["form of its pipeline_configs", ({ liveEval }) => delete liveEval.pipeline_configs[0].definition],
])("a live eval is listed: %s", async (words, spoil) => {
  expect(await exportSpoilt(spoil)).toMatchObject({
    scorers: [{ name: "Tone" }],
    liveEvals: [],
    leftOut: [{ name: "Bot", why: expect.stringContaining(words) }],
  });
});

test("a scorer of an unknown form takes its live eval with it", async () => {
  const { leftOut } = await exportSpoilt(({ config }) => (config.output_spec = { type: "numeric" }));
  expect(leftOut).toMatchObject([
    { name: "Tone", why: expect.stringContaining("output_spec") },
    { name: "Bot", why: expect.stringContaining("could not be read") },
  ]);
});
