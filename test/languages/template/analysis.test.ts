import { parseTemplate } from "../../../src/languages/template";

const unguarded = (source) =>
  parseTemplate(source)
    .uses.filter(({ guarded }) => !guarded)
    .map(({ name }) => name);

describe("variables", () => {
  test.each([
    ["{% set x = 1 %}{{ x }}", []],
    ["{% set x = x %}", ["x"]],
    [
      "{% if a %}{% set x = 1 %}{% elif b %}{% set x = 2 %}{% else %}{% set x = 3 %}{% endif %}",
      ["a", "b", "x"],
    ],
    ["{% with %}{{ x }}{% endwith %}{% set x = 1 %}", []],
    ["{% with x = 1 %}{% endwith %}{{ x }}", ["x"]],
    ["{% with a = 1, b = a %}{% endwith %}", ["a"]],
    ["{% set a, ns.b = 1, 2 %}", ["ns"]],
    ["{{ self }}{{ range(3) }}{{ transcript }}{{ attr('a') }}", []],
    ["{% set self = self %}", ["self"]],
    ["{{ false and x | nope }}", ["x"]],
    ["{{ 𠀀 }}{{ ｘ }}{{ Z }}", ["Z", "ｘ", "𠀀"]],
  ])("%s", (source, variables) => expect(parseTemplate(source).variables).toEqual(variables));
});

describe("guards", () => {
  test.each([
    "{% if x %}{{ x.name | upper }}{% endif %}",
    "{% if not x %}none{% else %}{{ x }}{% endif %}",
    "{% if x is defined and x > 3 %}{{ x }}{% endif %}",
    "{% if x == 'a' or x | length > 0 %}{% endif %}",
    "{{ x | default('a') }} {{ x | trim | d('a', true) }} {{ x or 'a' }} {{ x if x else 'a' }} {{ x is defined }}",
    "{% set x = x | default('a') %}{{ x }}",
    "{% if a %}{% set x = 1 %}{% endif %}{{ x }}",
  ])("provided for: %s", (source) => expect(unguarded(source)).toEqual([]));

  test.each([
    "{{ x }}",
    "{% if a %}{{ x }}{% endif %}",
    "{% if x %}{% endif %}{{ x }}",
    "{{ a or x }}",
    "{{ a | default(x) }}",
    "{% with x = 1 %}{% endwith %}{{ x }}",
    // These three fail when x is unset.
    "{% if x > 3 %}{% endif %}",
    "{% if x.y %}{% endif %}",
    "{{ x.y | default('a') }}",
  ])("not provided for: %s", (source) => expect(unguarded(source)).toEqual(["x"]));

  test("a name that every branch assigns is listed, but never read from outside", () => {
    const template = parseTemplate("{% if true %}{% set x = 1 %}{% else %}{% set x = 2 %}{% endif %}{{ x }}");
    expect(template).toMatchObject({ variables: ["x"], uses: [] });
  });
});

test("uses have a place and a path", () => {
  expect(parseTemplate("a\r\n😀 {{ gen_ai.request.model }}\n{{ x.upper() }}{{ x.y.upper() }}").uses).toEqual([
    { name: "gen_ai", line: 2, column: 6, guarded: false, path: "gen_ai.request.model" },
    { name: "x", line: 3, column: 4, guarded: false, path: null },
    { name: "x", line: 3, column: 19, guarded: false, path: "x.y" },
  ]);
});

test("attribute keys are the literal ones", () => {
  const source = "{{ attr('a.b') }}{{ attr(key) }}{{ attr('a.b') | attr('c') }}{% if attr('d') %}{% endif %}";
  expect(parseTemplate(source).attributeKeys).toEqual(["a.b", "d"]);
});

test("pitfalls", () => {
  expect(parseTemplate("{{ app.product-long-name | upper }}\n{{ namespace }}").pitfalls).toEqual([
    { kind: "hyphenated-name", line: 1, column: 4, text: "app.product-long-name" },
    { kind: "global-name", line: 2, column: 4, text: "namespace" },
  ]);
  const meant = "{{ a - b }}{{ n-1 }}{{ x-}}{{ range(3) }}{% set dict = 1 %}{{ dict }}{{ 'a-b' }}";
  expect(parseTemplate(meant).pitfalls).toEqual([]);
});

test.each([
  ["Hi\n{% if a %}\n{{ a }}", 3, 6, 'The "if" of line 2 still needs {% endif %}'],
  ["{% if a %}{% endwith %}", 1, 14, 'Unexpected tag "endwith"'],
  ["{{ a }", 1, 6, 'Expected "}}" but found "}"'],
  ["{{ a | uper }}", 1, 8, 'no filter named "uper"'],
  ["{{ attr(“a”) }}", 1, 9, "straight quotes"],
  ["{{ 'C:\\users' }}", 1, 4, "Incomplete escape"],
  ["{{#if a}}", 1, 3, 'Unexpected character "#"'],
  ["${#list}", 1, 2, "comment has no #}"],
  ["{{ a b }} {{ ? }}", 1, 6, 'found "b"'],
  ["{{ f(a=1, a=2) }}", 1, 5, "given twice"],
  ["{% set x | replace(a, 'b') %}{% endset %}", 1, 20, "filter of a set block"],
  ["{% if a %}{% with %}{{ a | nope }}{% endwith %}{% endif %}", 1, 28, "no filter"],
  ["\n {% for a in b %}{% endfor %}", 2, 5, "cannot use {% for %}"],
])("refuses %j", (source, line, column, words) => {
  expect(() => parseTemplate(source)).toThrow(
    expect.objectContaining({ line, column, message: expect.stringContaining(words) }),
  );
});
