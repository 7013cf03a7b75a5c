import fc from "fast-check";
import { generateTemplates } from "../../../scripts/jinja/generate";
import { ATTRIBUTES, SPLINTERS, VARIABLES } from "../../../scripts/jinja/grammar";
import { parseTemplate, RenderError, TemplateError } from "../../../src/languages/template";

const options = { seed: 1, numRuns: 1500 };
const anyText = fc.string({ unit: "binary" });
const soup = fc
  .array(fc.oneof(fc.constantFrom(...SPLINTERS, "x", "if", "set"), anyText), { maxLength: 20 })
  .map((parts) => parts.join(""));
const generated = fc.nat().chain((seed) => fc.constantFrom(...generateTemplates(seed, 3, [])));

/** Anything that is thrown but our two errors fails the test. */
function outcome(source) {
  try {
    const template = parseTemplate(source);
    return { uses: template.uses, text: template.render({ variables: VARIABLES, attributes: ATTRIBUTES }) };
  } catch (error) {
    if (!(error instanceof TemplateError || error instanceof RenderError)) throw error;
    return { line: error.line, column: error.column, message: error.message };
  }
}

test("any text gives a result, or an error with a place inside it", () => {
  const property = fc.property(
    fc.oneof(
      anyText,
      soup,
      soup.map((text) => `{{ ${text} }}`),
      generated,
    ),
    (source) => {
      const result = outcome(source);
      const lines = source.split(/\r\n?|\n/);
      for (const { line, column } of result.uses ?? [result]) {
        expect(column).toBeGreaterThanOrEqual(1);
        expect(column).toBeLessThanOrEqual([...lines[line - 1]].length + 1);
      }
    },
  );
  fc.assert(property, { ...options, numRuns: 4000 });
});

test("line ends change nothing", () => {
  const property = fc.property(generated, (written) => {
    const source = written.replaceAll("\r", "");
    expect(outcome(source.replaceAll("\n", "\r\n"))).toEqual(outcome(source));
  });
  fc.assert(property, options);
});

test("a value is printed as it is, and never read as a template", () => {
  const template = parseTemplate("<{{ value }}>");
  fc.assert(
    fc.property(soup, (value) => template.render({ variables: { value } }) === `<${value}>`),
    options,
  );
});

test("tojson gives the value back", () => {
  const template = parseTemplate("{{ value | tojson }}");
  const property = fc.property(fc.json({ stringUnit: "binary" }), (json) => {
    expect(JSON.parse(template.render({ variables: { value: JSON.parse(json) } }))).toEqual(JSON.parse(json));
  });
  fc.assert(property, options);
});
