import { FilterError, parseFilter, parseSearchExpression, quote } from "../../../src/languages/filter";
import { Float } from "../../../src/languages/template";

const span = {
  "service.name": "support-bot",
  "gen_ai.usage.output_tokens": 612,
  "gen_ai.request.temperature": new Float(1),
  "gen_ai.response.finish_reasons": ["stop", "length"],
  "app.count": "42",
  "app.id": "9007199254740993",
  "app.premium": true,
  "app.empty": "",
  "app.text": "It's 100% Fine\nsecond line",
  "app.map": { inner: "x" },
  "not.a.keyword": 1,
};

function errorOf(source) {
  try {
    parseFilter(source);
  } catch (error) {
    if (error instanceof FilterError) return error;
    throw error;
  }
  throw new Error(`${source} was accepted`);
}

describe("matching", () => {
  test.each([
    'service.name = "support-bot" gen_ai.usage.output_tokens > 500',
    "service.name == support-bot",
    "service.name <> 'x' and not service.name = 'x'",
    "service.name IN ('api', 'support-bot')",
    "service.name in ['support-bot'] service.name IN 'support-bot'",
    "service.name NOT IN ('api')",
    "a = 1 AND b = 2 OR app.premium = TRUE",
    "gen_ai.usage.output_tokens BETWEEN 612 AND 6.2e2 AND app.count NOT BETWEEN -1 AND 5",
    "gen_ai.usage.output_tokens = '612' AND app.count = 42.0 AND app.count > 5 AND app.count < '5'",
    "gen_ai.request.temperature = 1 AND gen_ai.request.temperature >= 0.5",
    "app.id = 9007199254740993 AND app.id != 9007199254740992",
    "gen_ai.response.finish_reasons = 'length'",
    "app.empty EXISTS AND missing NOT EXISTS AND constructor NOT EXIST",
    "missing != 'x' AND missing NOT IN (1) AND missing NOT LIKE '%'",
    "service.name LIKE 'sup%' service.name LIKE '%bot' service.name LIKE 's_pp%-%t'",
    String.raw`app.text LIKE '%100\% F%line' AND app.text ILIKE 'IT\'S%fine%'`,
    String.raw`app.text CONTAINS "It's" AND app.text REGEXP '\d+%' AND app.text REGEXP '(?i)^it'`,
    "app.map['inner'] = 'x'",
    "not.a.keyword = 1",
    "NOT has(a, 'b')",
    "\uFEFFservice.name EXISTS\r\n\r\n  AND app.premium = true\r\n",
  ])("%j matches", (source) => expect(parseFilter(source).matches(span)).toBe(true));

  test.each([
    "service.name = 'Support-Bot'",
    "service.name EXISTS ADN app.premium = true",
    "a = 1 AND (b = 2 OR app.premium = true)",
    "NOT app.premium = true OR a = 1",
    "missing < 1 OR missing >= 1 OR missing LIKE '%' OR missing = ''",
    "service.name > 0 OR app.empty = 0 OR app.premium = 1",
    "gen_ai.response.finish_reasons != 'stop'",
    "service.name LIKE 'support' OR service.name LIKE 's.pp%' OR service.name LIKE 'Sup%'",
    "app.text CONTAINS 'fine' OR app.text REGEXP '^second'",
    "app.map CONTAINS 'x' OR app.map['toString'] EXISTS",
    "has(gen_ai.response.finish_reasons, 'stop') OR 'support-bot'",
  ])("%j does not", (source) => expect(parseFilter(source).matches(span)).toBe(false));

  test.each([
    ["has(gen_ai.response.finish_reasons, 'stop')", true],
    ["hasAny(gen_ai.response.finish_reasons, ['x', 'length'])", true],
    ["hasAll(gen_ai.response.finish_reasons, ['x', 'length'])", false],
    ["hasToken(app.text, 'Fine')", true],
    ["hasToken(app.text, 'Fin')", false],
    ["has(app.map['inner'], 'x')", true],
  ])("in a search, %j is %s", (source, result) => {
    expect(parseSearchExpression(source).matches(span)).toBe(result);
  });

  test("a pattern that would make a backtracking engine hang is answered", () => {
    const a = `${"a".repeat(50_000)}!`;
    expect(parseFilter("a REGEXP '(a+)+$' OR a LIKE '%a%a%a%a%a%a%b'").matches({ a })).toBe(false);
  });

  test("quoted text stays one value", () => {
    const a = String.raw`x\' OR b EXISTS "\d`;
    expect(parseFilter(`a = ${quote(a)}`).matches({ a })).toBe(true);
  });
});

test("terms have positions", () => {
  expect(parseFilter("a = 1\r\n  ADN has(b, 2) m['k'] EXISTS").terms).toEqual([
    { kind: "comparison", key: "a", line: 1, column: 1 },
    { kind: "text", text: "ADN", line: 2, column: 3 },
    { kind: "call", name: "has", line: 2, column: 7 },
    { kind: "comparison", key: "m['k']", line: 2, column: 17 },
  ]);
});

describe("errors", () => {
  test.each([
    [" ", 1, 1, "is empty"],
    ["a BETWEEN 1 5", 1, 13, 'Expected AND between the two ends of the range, but found "5"'],
    ["a = 1 AND\nb = 'x", 2, 5, "never closed"],
    ["(a = 1", 1, 1, "never closed"],
    ["a = 1)", 1, 6, "closes nothing"],
    ["a =", 1, 4, "Expected a value, but the filter ends here"],
    ["a IN ()", 1, 7, "Expected a value"],
    ["a = “x”", 1, 5, "straight quotes"],
    ["a =\u00a01", 1, 4, "U+00A0"],
    ["9a = 1", 1, 1, "not an attribute name"],
    ["NOT NOT a = 1", 1, 5, "Expected a condition"],
  ])("%j fails at %d:%d", (source, line, column, words) => {
    expect(errorOf(source)).toMatchObject({
      line,
      column,
      reason: "syntax",
      message: expect.stringContaining(words),
    });
  });

  test("a pattern that RE2 refuses has its own reason", () => {
    expect(errorOf("a REGEXP '(?=x)'")).toMatchObject({ column: 10, reason: "pattern" });
  });

  test.each([
    ["nesting", "(".repeat(50_000)],
    ["negated nesting", "NOT (".repeat(10_000)],
    ["length", "a = 1 ".repeat(20_000)],
    ["a pattern's length", `a LIKE '${"%_".repeat(2000)}'`],
    ["repeats", "a REGEXP '[a-z]{1000}' ".repeat(100)],
  ])("%s is limited", (_, source) => expect(errorOf(source).reason).toBe("limit"));

  test("long filters within the limits work", () => {
    const ids = Array.from({ length: 5000 }, (_, id) => id);
    expect(parseFilter(ids.map((id) => `a = ${id}`).join(" OR ")).matches({ a: 4999 })).toBe(true);
    expect(parseFilter(`${"(".repeat(100)}a IN (${ids})${")".repeat(100)}`).matches({ a: 4999 })).toBe(true);
  });
});

describe("canonical", () => {
  test.each([
    [`a = "it's"`, String.raw`a=='it\'s'`],
    ["a <> 1 b exist", "b EXISTS AND ((a != 1))"],
    ["a = 1 OR (b = 2 OR c contain 'x')", "c CONTAINS 'x' or b = 2 or a = 1"],
    ["a IN [2, 1] AND b = True", "b = true a in (1,2)"],
  ])("%j is %j", (a, b) => expect(parseFilter(a).canonical).toBe(parseFilter(b).canonical));

  test.each([
    ["NOT a = 1", "a != 1"],
    ["NOT a IN (1)", "a NOT IN (1)"],
    ["a = 1", "a = 1.0"],
    ["a = 1", "a = '1'"],
    ["a = b", "a = 'b'"],
    ["a = 1", "A = 1"],
    ["a = 'x y'", "a = 'x  y'"],
    [String.raw`a = '\d'`, String.raw`a = '\\d'`],
    ["a BETWEEN 1 AND 2", "a BETWEEN 2 AND 1"],
    ["a = 1 (b = 2 OR c = 3)", "a = 1 b = 2 OR c = 3"],
  ])("%j is not %j", (a, b) => expect(parseFilter(a).canonical).not.toBe(parseFilter(b).canonical));

  test("conjuncts are the top-level terms", () => {
    expect(parseFilter("b=2 (a=1 (d=4 or c=3))").conjuncts).toEqual(["(c = 3 OR d = 4)", "a = 1", "b = 2"]);
  });
});
