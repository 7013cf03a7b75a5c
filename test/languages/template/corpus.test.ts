// Model-written templates, with the results of Jinja2 3.1.6 in its sandbox.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseTemplate, RenderError } from "../../../src/languages/template";

const cases = readFileSync(join(__dirname, "fixtures/templates.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test("the corpus is whole", () => expect(cases).toHaveLength(223));

test.each(cases.filter(({ valid }) => !valid))("refuses $id", ({ template, reason, line }) => {
  expect(() => parseTemplate(template)).toThrow(
    expect.objectContaining({ name: "TemplateError", reason, line }),
  );
});

test.each(cases.filter(({ valid }) => valid))("reads $id", (expected) => {
  const template = parseTemplate(expected.template);
  const render = () => template.render({ variables: expected.context, attributes: expected.attributes });
  expect(template.variables).toEqual(expected.variables);
  if (expected.render_error) expect(render).toThrow(RenderError);
  if ("rendered" in expected) expect(render()).toBe(expected.rendered);
});
