import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseTemplate } from "../../../src/languages/template";

test("no template that Jinja2 renders is said to fail on every span", () => {
  const accused = readFileSync(join(__dirname, "fixtures/templates.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter((it) => "rendered" in it)
    .filter(({ template }) => parseTemplate(template).faults().some(({ kind }) => /^(fails|not-callable)$/.test(kind)));
  expect(accused.map(({ template }) => template)).toEqual([]);
});

test("the search for faults ends at the bounds of a render", () => {
  expect(parseTemplate("{{ attr }}{{ a * 1000000000 }}").faults()).toMatchObject([{ kind: "not-called" }]);
});
