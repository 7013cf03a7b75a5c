import fc from "fast-check";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startWorkspace } from "../../src/testing";
import { Journal } from "../../src/workspace/journal";
import { openLocalWorkspace, workspaceFile } from "../../src/workspace/local";
import { tempFolder } from "../support/cli";
import { clientOf, config, liveEval, open, scorer } from "./support";

const contents = ({ studio }) => [studio.scorers(), studio.liveEvals()];

async function savedWorkspace() {
  const file = join(tempFolder(), "workspace.jsonl");
  const workspace = await open({ file });
  const { studio } = workspace;
  const { slug } = studio.createScorer(scorer("Réponse"));
  studio.createLiveEval(liveEval(slug));
  studio.editScorer(slug, { config: config("Second\u2028line") });
  studio.deleteLiveEval(studio.createLiveEval(liveEval(slug, { name: "Gone" })).id);
  await workspace.close();
  return { file, text: readFileSync(file, "utf8"), expected: contents(workspace) };
}

test.each([
  ["as it was written", (text) => text],
  ["with a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["with blank lines", (text) => `\n${text.replaceAll("\n", "\n\n")}`],
  ["with no final newline", (text) => text.trimEnd()],
  ["with a write that was cut off", (text) => Buffer.from(`${text}{"scorer":{"name":"é`).subarray(0, -1)],
])("a file %s survives restarts and takes more writes", async (_, change) => {
  const { file, text, expected } = await savedWorkspace();
  writeFileSync(file, change(text));
  const second = await open({ file });
  expect(contents(second)).toEqual(expected);
  await second.call("POST", "scorers", scorer("More"));
  await second.close();
  expect((await open({ file })).studio.scorers().map(({ name }) => name)).toEqual(["Réponse", "More"]);
});

test.each([
  [() => "", "is damaged: its first line"],
  [(text) => text.replace('"version":1', '"version":2'), "has format 2"],
  [(text) => text.replace('"enabled":true', '"enabled":1'), "is damaged at line 3"],
  [(text) => text.split("\n").slice(0, 3).join("\n"), "is damaged: it has 2 of its 5 changes"],
  [(text) => Buffer.from(text, "latin1"), "cannot be read"],
])("a bad file is refused by name and left alone (%#)", async (damage, message) => {
  const { file, text } = await savedWorkspace();
  writeFileSync(file, damage(text));
  await expect(startWorkspace({ file })).rejects.toThrow(`${file} ${message}`);
  expect(readFileSync(file)).toEqual(Buffer.from(damage(text)));
  writeFileSync(file, text);
  await open({ file });
});

test("a file cut short anywhere is refused", async () => {
  const { file, text } = await savedWorkspace();
  fc.assert(
    fc.property(fc.nat(text.length - 2), (length) => {
      writeFileSync(file, text.slice(0, length));
      expect(() => new Journal(file, "")).toThrow("is damaged");
    }),
    { seed: 1 },
  );
});

test("the file does not grow with the number of edits", async () => {
  const { file } = await savedWorkspace();
  const workspace = await open({ file });
  const [{ slug }] = workspace.studio.scorers();
  for (let n = 0; n < 1100; n++) workspace.studio.editScorer(slug, { name: `N${n}` });
  await workspace.close();
  expect(readFileSync(file, "utf8").split("\n").length).toBeLessThan(200);
  expect(contents(await open({ file }))).toEqual(contents(workspace));
});

test.each([(file) => appendFileSync(file, "\n"), rmSync])(
  "a write that cannot be saved is neither acknowledged nor made (%#)",
  async (meddle) => {
    const { file, expected } = await savedWorkspace();
    const workspace = await open({ file });
    meddle(file);
    const reply = await workspace.call("POST", "scorers", scorer());
    expect([reply.status, reply.body.detail.message]).toEqual([
      500,
      expect.stringContaining("another program"),
    ]);
    expect(contents(workspace)).toEqual(expected);
  },
);

test("commands that start together share one server, which stays for the last of them", async () => {
  const folder = tempFolder();
  const all = await Promise.all(Array.from({ length: 6 }, () => openLocalWorkspace(folder)));
  expect(new Set(all.map(({ url }) => url)).size).toBe(1);
  await expect(startWorkspace({ file: workspaceFile(folder) })).rejects.toThrow(`serves it at ${all[0].url}`);
  await Promise.all(
    all.map(async (workspace, n) => {
      await sleep("api" in workspace ? 0 : 100);
      await clientOf(workspace.url)("POST", "scorers", scorer(`N${n}`));
      await workspace.close();
    }),
  );
  expect((await open({ file: workspaceFile(folder) })).studio.scorers()).toHaveLength(6);
});
