import { parseTemplate } from "../../../src/languages/template";
import { AMPLIFYING, TOO_DEEP } from "./hostile";

test.each(Object.entries(TOO_DEEP))("refuses to parse too much: %s", (_, source) => {
  expect(() => parseTemplate(source)).toThrow(
    expect.objectContaining({
      name: "TemplateError",
      line: 1,
      message: expect.stringContaining("more than"),
    }),
  );
});

test.each(Object.entries(AMPLIFYING))("refuses to render too much: %s", (_, source) => {
  const template = parseTemplate(source);
  expect(() => template.render()).toThrow(expect.objectContaining({ name: "RenderError", reason: "limit" }));
});

test("a refusal does not count against the next render", () => {
  expect(() => parseTemplate(AMPLIFYING.map).render()).toThrow("more work");
  expect(parseTemplate("{{ ('ab' * 50000) | length }}").render()).toBe("100000");
});

test("a very long conversation is within the limits", () => {
  const transcript = "user: Où est ma commande ?\n".repeat(40_000);
  const template = parseTemplate(
    "{{ transcript | trim | wordcount }} {{ transcript | replace('Où', 'Ou') }}",
  );
  expect(template.render({ variables: { transcript } })).toBe(`200000 ${transcript.replaceAll("Où", "Ou")}`);
});

describe("JavaScript is out of reach", () => {
  test.each(["constructor", "__proto__", "prototype", "toString", "valueOf", "call", "type", "text"])(
    "%s",
    (name) => {
      const owners = [
        "''",
        "('' | safe)",
        "[]",
        "{}",
        "1",
        "none",
        "attr",
        "range",
        "''.upper",
        "given",
        "namespace()",
      ];
      const reads = owners.map((owner) => `{{ ${owner}.${name} }}{{ ${owner}['${name}'] }}`).join("");
      const template = parseTemplate(`${reads}{{ ${name} }}{{ attr('${name}') }}`);
      expect(template.render({ variables: { given: { a: 1 } } })).toBe("");
      expect(() => parseTemplate(`{{ [1] | map('${name}') | list }}`).render()).toThrow("no filter");
    },
  );

  test("a function that is passed in cannot be called", () => {
    const run = jest.fn();
    expect(() => parseTemplate("{{ run() }}").render({ variables: { run } })).toThrow("Cannot call");
    expect(run).not.toHaveBeenCalled();
  });

  test("a template changes only its own copy of a value", () => {
    const variables = { tags: ["a"], user: {} };
    const template = parseTemplate(
      "{% set _ = tags.append(user.update(__proto__=1)) %}{{ tags }} {{ user }}",
    );
    expect(template.render({ variables })).toBe("['a', None] {'__proto__': 1}");
    expect(variables).toEqual({ tags: ["a"], user: {} });
  });
});
