import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseTemplate } from "../../../src/languages/template";

test("no template that Jinja2 renders is said to fail on every span", () => {
  const accused = readFileSync(join(__dirname, "fixtures/templates.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter((it) => "rendered" in it)
    .filter(({ template }) =>
      parseTemplate(template)
        .faults()
        .some(({ kind }) => /^(fails|not-callable)$/.test(kind)),
    );
  expect(accused.map(({ template }) => template)).toEqual([]);
});

test("an expression past the bounds of a render is no fault, and hides none", () => {
  expect(parseTemplate("{{ a * 1000000000 }}{{ attr }}").faults()).toMatchObject([{ kind: "not-called" }]);
});
