import fc from "fast-check";
import { FilterError, parseFilter } from "../../../src/languages/filter";
import { FilterSet } from "../../../src/languages/filter/filter-set";

const settings = { seed: 3, numRuns: 500 };

const key = fc.constantFrom("a", "b.c", "d", "m['k']");
const literal = fc.constantFrom(
  "1",
  "2.5",
  "'1'",
  "'x'",
  '"x%"',
  "'_'",
  "x",
  "true",
  String.raw`'it\'s'`,
  String.raw`"\\d"`,
);
const phrase = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((words) => words.join(" "));
const not = fc.constantFrom("", "not");
const term = fc.oneof(
  phrase(key, fc.constantFrom("=", "==", "!=", "<>", "<", ">="), literal),
  phrase(key, not, fc.constantFrom("LIKE", "ilike", "CONTAIN", "REGEXP", "IN"), literal),
  phrase(key, not, "IN (", literal, ",", literal, ")"),
  phrase(key, not, "BETWEEN", literal, "AND", literal),
  phrase(key, not, "exists"),
  fc.constantFrom("word", "'free text'", "has(a, ['x', 1])"),
);
const { filter } = fc.letrec((tie) => ({
  filter: fc.oneof(
    { maxDepth: 4 },
    term,
    phrase(not, "(", tie("filter"), ")"),
    phrase(tie("filter"), fc.constantFrom("AND", "or"), tie("filter")),
  ),
}));
const value = fc.constantFrom(
  undefined,
  null,
  1,
  2.5,
  0,
  "1",
  "x",
  "xy",
  "x".repeat(80),
  "",
  true,
  ["x", 1],
  { k: "x" },
);
const attributes = fc.record({ a: value, "b.c": value, d: value, m: value });

test("any text gives a filter that runs, or an error at a place in the text", () => {
  const words = [
    ..."()[]'\",=<>!\\\n ",
    "AND",
    "OR",
    "NOT",
    "IN",
    "BETWEEN",
    "EXISTS",
    "LIKE",
    "REGEXP",
    "has",
    "a",
    "1",
    "'('",
    "\ud800",
  ];
  const soup = fc.array(fc.constantFrom(...words), { size: "medium" }).map((parts) => parts.join(" "));
  const damaged = fc
    .tuple(filter, fc.nat(), fc.nat(3), fc.constantFrom("", ...words))
    .map(
      ([text, at, cut, added]) =>
        text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut),
    );
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary" }), soup, damaged), attributes, (source, span) => {
      let parsed;
      try {
        parsed = parseFilter(source);
      } catch (error) {
        expect(error).toBeInstanceOf(FilterError);
        expect(error.column).toBeGreaterThan(0);
        expect(error.column).toBeLessThanOrEqual(source.split("\n")[error.line - 1].length + 1);
        return;
      }
      expect(parseFilter(parsed.canonical).matches(span)).toBe(parsed.matches(span));
    }),
    { ...settings, numRuns: 3000 },
  );
});

test("the canonical form is stable and means the same", () => {
  fc.assert(
    fc.property(filter, attributes, (source, span) => {
      const parsed = parseFilter(source);
      const again = parseFilter(parsed.canonical);
      expect(again.canonical).toBe(parsed.canonical);
      expect(again.matches(span)).toBe(parsed.matches(span));
    }),
    settings,
  );
});

test("the order of operands does not reach the canonical form", () => {
  fc.assert(
    fc.property(filter, filter, fc.constantFrom("AND", "OR"), (a, b, word) => {
      expect(parseFilter(`(${a}) ${word} (${b})`).canonical).toBe(
        parseFilter(`((${b})) ${word} (${a})`).canonical,
      );
    }),
    settings,
  );
});

test("a set of filters finds what each filter finds alone", () => {
  const many = (item, minLength) => fc.array(item, { minLength, maxLength: 70, size: "max" });
  fc.assert(
    fc.property(many(filter, 0), many(attributes, 1), (sources, spans) => {
      const keys = ["a", "b.c", "d", "m"];
      const set = new FilterSet(
        sources.map((source, place) => [source, place]),
        (name) => keys.indexOf(name),
      );
      const filters = sources.map(parseFilter);
      for (const span of spans) {
        const found = [];
        set.match(
          keys.map((name) => span[name]),
          (place) => found.push(place),
        );
        expect(found).toEqual(filters.flatMap((one, place) => (one.matches(span) ? place : [])));
      }
    }),
    { ...settings, numRuns: 40 },
  );
});

test("RE2 is loaded only for a filter that needs it", () => {
  jest.isolateModules(() => {
    const loaded = jest.fn(() => jest.requireActual("re2js"));
    jest.doMock("re2js", loaded);
    const fresh = jest.requireActual("../../../src/languages/filter");
    fresh.parseFilter("a = 1 OR a LIKE 'x%'").matches({});
    expect(loaded).not.toHaveBeenCalled();
    fresh.parseFilter("a REGEXP 'x'");
    expect(loaded).toHaveBeenCalled();
  });
});
