import fc from "fast-check";
import { scorerResource } from "../../provider/resources/scorer";
import { openSession } from "./sequences/session";
import { NameSearch } from "../../provider/session/name-search";
import { searchText, searchTexts } from "../../provider/session/search-text";
import { CONFIG, studioScorer } from "../support/hcl";
import { openApi } from "./support";

const numbered = (stem: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${stem} ${index}`);

async function contextFor(api) {
  return { session: await openSession(api), report: (...problems) => expect(problems).toEqual([]) };
}

function create(context, names: string[]) {
  const one = async (name: string) => {
    const config = { name, description: null, allow: null, params: null, ...CONFIG };
    return scorerResource.create(context, await scorerResource.plan(context, config, null));
  };
  return Promise.all(names.map(one));
}

test("each name is in one group, whose text finds it", () => {
  const name = fc
    .array(fc.constantFrom("Tone", " ", "é", "e\u0301", "\\", "bot_", "😀", "1"))
    .map((it) => it.join(""));
  const property = fc.property(fc.uniqueArray(name), (names) => {
    const groups = [...searchTexts(names)];
    expect(groups.flatMap(([, group]) => group).sort()).toEqual(names.toSorted());
    for (const [text, group] of groups) for (const it of group) expect(searchText(it)).toContain(text);
  });
  fc.assert(property, { seed: 1 });
});

test("a lookup never takes the answer of a request that began before it", async () => {
  const { workspace, api } = await openApi();
  const { scorers } = (await contextFor(api)).session.remote;
  let late;
  const after = () => (studioScorer(workspace, "Tone 2"), void (late = scorers.takenByNow("Tone 2")));
  workspace.inject({ path: "scorers", after });
  expect(await Promise.all(numbered("Tone", 3).map((name) => scorers.takenByNow(name)))).toEqual([
    [],
    [],
    [],
  ]);
  expect(await late).toHaveLength(1);
});

test("no row is missed while the list grows between its pages, in whatever order they are answered", async () => {
  const { transport } = await openApi({}, { backoffMs: 0 });
  const property = fc.asyncProperty(
    fc.scheduler(),
    fc.infiniteStream(fc.nat(3)),
    async (scheduler, added) => {
      const names = numbered("Ours", 300);
      const rows = names.map((name) => ({ slug: name, name }));
      const page = async (number: number) => {
        await scheduler.schedule(Promise.resolve());
        for (let left = added.next().value; left > 0; left--)
          rows.unshift({ slug: `${rows.length}`, name: "Theirs" });
        return { count: rows.length, results: rows.slice((number - 1) * 100, number * 100) };
      };
      const search = new NameSearch(transport, page, (name) => name);
      for (const round of [1, 2]) {
        const found = await scheduler.waitFor(Promise.all(names.map((name) => search.now(name))));
        expect([round, found.flat().length]).toEqual([round, 300]);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a few names with a part in common cost the same few searches in any workspace", async () => {
  const counts = [];
  for (const crowd of [0, 500]) {
    const { workspace, api } = await openApi();
    for (const name of numbered("Other", crowd)) studioScorer(workspace, name);
    const { scorers } = (await contextFor(api)).session.remote;
    workspace.clearLog();
    await Promise.all(
      [...numbered("Tone", 4), ...numbered("Accuracy", 4)].map((it) => scorers.takenByNow(it)),
    );
    counts.push(workspace.requests.length);
  }
  expect(counts).toEqual([2, 2]);
});

test("a refresh reads the stack's other scorers ahead, each once, and no one else's", async () => {
  const { workspace, api } = await openApi();
  studioScorer(workspace, "Theirs");
  const stored = await create(await contextFor(api), numbered("Tone", 30));
  const context = await contextFor(api);
  const reads = jest.spyOn(api, "scorer");
  scorerResource.beforeRead(
    context.session,
    stored.find(({ memory }) => memory.neighbours),
  );
  expect(reads).toHaveBeenCalledTimes(9);
  for (const it of stored) await scorerResource.read(context, it);
  expect(reads.mock.calls.flat().sort()).toEqual(stored.map(({ state }) => state.slug).sort());
  expect(workspace.writes()).toHaveLength(30);
});
