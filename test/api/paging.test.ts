import fc from "fast-check";
import { MistralApi } from "../../src/api/client";
import { Transport } from "../../src/api/http/transport";
import { allPages } from "../../src/api/paging";
import { studioLiveEval, studioScorer } from "../support/hcl";
import { newWorkspace } from "../support/project";

test("a list whose pages shift is read until it is whole", async () => {
  const pages = [["a", "b"], ["b"], ["a", "b"], ["c", "a"], ["b"], ["c", "a"]];
  const rows = await allPages(async () => ({ count: 3, results: pages.shift()!.map((slug) => ({ slug })) }));
  expect(rows.map(({ slug }) => slug)).toEqual(["a", "b", "c"]);
});

test("no row that stays is missed, whatever is deleted and added between two pages", async () => {
  const scenario = fc.record({
    size: fc.integer({ min: 1, max: 14 }),
    request: fc.integer({ min: 1, max: 6 }),
    deleted: fc.array(fc.nat(13), { maxLength: 6 }),
    added: fc.nat(4),
    newestFirst: fc.boolean(),
  });
  const property = fc.asyncProperty(scenario, async ({ size, request, deleted, added, newestFirst }) => {
    let list = Array.from({ length: size }, (_, index) => `old ${index}`);
    const staying = list.filter((_, index) => !deleted.includes(index));
    const fresh = Array.from({ length: added }, (_, index) => `new ${index}`);
    const rows = await allPages(async (number) => {
      if (request-- === 0) list = newestFirst ? [...fresh, ...staying] : [...staying, ...fresh];
      return {
        count: list.length,
        results: list.slice(number * 3 - 3, number * 3).map((slug) => ({ slug })),
      };
    });
    expect(rows.map(({ slug }) => slug)).toEqual(expect.arrayContaining(staying));
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each(["empty", "refused"])(
  "a list that loses its last page, which is then %s, is whole",
  async (pastLastPage) => {
    const workspace = await newWorkspace({ readings: { pastLastPage } });
    const slug = studioScorer(workspace, "Tone");
    const ids = Array.from({ length: 101 }, (_, index) => studioLiveEval(workspace, `Bot ${index}`, slug));
    const transport = new Transport({ serverUrl: workspace.url, apiKey: workspace.apiKey });
    const api = new MistralApi(transport);
    const first = await api.liveEvalPage(1);
    workspace.studio.deleteLiveEval(first.results[0].id);
    const rows = await allPages((number) => api.liveEvalPage(number), first).finally(() => transport.close());
    expect(rows.map(({ id }) => id).sort()).toEqual(ids.sort());
  },
);
