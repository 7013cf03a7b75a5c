import fc from "fast-check";
import { printable, withoutLogCommands } from "../../../src/features/shared/printable";
import { runCli, tempFolder } from "../../support/cli";

const output = (text: string) => withoutLogCommands(printable(text));

test.each([
  ["::error::forged", "\\u003a:error::forged"],
  ["a\n \t\u00a0::stop-commands::x", "a\n \t\u00a0\\u003a:stop-commands::x"],
  ["\u200b:\u200d:add-mask::a", "\u200b\\u003a\u200d:add-mask::a"],
  ["a\r::error::b", "a\\u000d::error::b"],
  ["name ###[error]x", "name #\\u0023#[error]x"],
  ["a ##vso[task.complete]", "a \\u0023#vso[task.complete]"],
  ["a ##teamcity[buildStatus]", "a \\u0023#teamcity[buildStatus]"],
  ["travis_fold:start:a", "travis_fold\\u003astart:a"],
  ["--- hidden", "\\u002d-- hidden"],
  ["section_start:1:a\r\u001b[0K", "section_start:1:a\\u000d\\u001b[0K"],
])("%j is no command to a CI system", (text, shown) => {
  expect(output(text)).toBe(shown);
});

test("ordinary text is left alone", () => {
  const text = "## Title\n---\nstd::vector, ## [link](x)\n  --- old\n: a : b";
  expect(output(text)).toBe(text);
});

test("JSON stays valid and equal", () => {
  const pieces = [..."#:[\\\t\n\u2028 ", "##[", "vso[", "::", "ravis_fold:", "travis_time", "--- "];
  const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, (key, value) => {
      const json = output(JSON.stringify({ [key]: [value] }, null, 2));
      expect(JSON.parse(json)).toEqual({ [key]: [value] });
      expect(json).not.toMatch(/^\s*::|##(vso)?\[/m);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("an error cannot forge one either", async () => {
  const { stderr } = await runCli(tempFolder(), ["status", "--local", "a ##[error]b"]);
  expect(stderr).toContain("a \\u0023#[error]b");
});
