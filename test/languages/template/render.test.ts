import { Float, parseTemplate } from "../../../src/core";
import { FILTER_NAMES, TEST_NAMES } from "../../../src/languages/template/names";

const render = (source, variables = {}, attributes = {}) =>
  parseTemplate(source).render({ variables, attributes });
const says = (role, ...parts) => ({ role, parts });
const text = (content) => ({ type: "text", content });

test("whole numbers are ints unless they are marked as floats", () => {
  const values = [1, new Float(1), 0.5, 2n ** 70n, { a: [new Float(2), null] }];
  expect(render("{{ values }}", { values })).toBe(
    "[1, 1.0, 0.5, 1180591620717411303424, {'a': [2.0, None]}]",
  );
});

describe("built-ins", () => {
  const attributes = {
    "gen_ai.input.messages": JSON.stringify([
      says("user", text("Where is my refund?"), { type: "uri", modality: "image", uri: "a.png" }),
      says("assistant", { type: "tool_call", name: "find_order", arguments: { n: 7 } }),
      says("tool", { type: "tool_call_response", response: "paid" }),
    ]),
    "gen_ai.output.messages": [says("assistant", text("On its way."))],
    "app.cut": '[{"role": "us',
  };
  const input =
    'user: Where is my refund? [image: a.png]\nassistant: [tool call: find_order({"n":7})]\ntool: paid';

  test("the transcript comes from the span, unless it is given", () => {
    expect(render("{{ transcript }}", {}, attributes)).toBe(`${input}\nassistant: On its way.`);
    expect(render("{{ transcript }}", { transcript: "given" }, attributes)).toBe("given");
    expect(render("{{ transcript | tojson }}")).toBe('""');
  });

  test("one side can be formatted, and what is not a list of messages stays as it is", () => {
    expect(render("{{ format_input_transcript('missing', 'gen_ai.input.messages') }}", {}, attributes)).toBe(
      input,
    );
    expect(render("{{ format_output_transcript() }}", {}, attributes)).toBe("assistant: On its way.");
    expect(render("{{ format_input_transcript('app.cut') }}", {}, attributes)).toBe('[{"role": "us');
  });

  test("attr wins over a variable, and a missing attribute is unset", () => {
    expect(render("{{ attr('a') }} {{ attr('b') | default('none') }}", { attr: "x" }, { a: false })).toBe(
      "False none",
    );
  });
});

test("a failure names its place and the unset variable", () => {
  expect(() => render("ok\n{{ 'a' }} {{ gen_ai.request.model }}")).toThrow(
    expect.objectContaining({ reason: "failed", message: '"gen_ai" is unset', line: 2, column: 20 }),
  );
});

test.each([
  "{{ v + 1 }}",
  "{{ {}[v].x }}",
  "{{ v.format(1) }}",
  "{{ [1] | map(v) | list }}",
  "{{ range(v) }}",
])("a failure quotes no value: %s", (source) => {
  expect(() => render(source, { v: "{secret}" })).toThrow(
    expect.objectContaining({ name: "RenderError", message: expect.not.stringContaining("secret") }),
  );
});

test.each([
  "lipsum()",
  "cycler(1)",
  "[] | groupby('a')",
  "'a' | urlize",
  "[1] | random",
  "'\\N{BULLET}'",
  "'a'.encode()",
])("%s is valid, and says that it cannot be rendered here", (expression) => {
  const template = parseTemplate(`{{ ${expression} }}`);
  expect(() => template.render()).toThrow("not supported in local rendering");
});

test("every filter and test that validates is known to the renderer", () => {
  const uses = [
    ...[...FILTER_NAMES].map((name) => `x | ${name}`),
    ...[...TEST_NAMES].map((name) => `x is ${name}`),
  ];
  const unknown = uses.filter((use) => {
    try {
      return void render(`{{ ${use} }}`, { x: "a" });
    } catch (error) {
      return error.message.startsWith("There is no");
    }
  });
  expect(unknown).toEqual([]);
});
