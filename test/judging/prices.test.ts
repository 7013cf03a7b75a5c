import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { costOf, dollars, LIST_PRICES, loadPrices, priceOf, tokensOfCall } from "../../src/judging/prices";

const card = (id: string, ...aliases: string[]) => ({ id, aliases, capabilities: {} });
const folder = mkdtempSync(join(tmpdir(), "prices-"));
afterAll(() => rmSync(folder, { recursive: true }));

function load(content: string | Buffer) {
  writeFileSync(join(folder, "prices"), content);
  return loadPrices(join(folder, "prices"));
}

describe("the price of a model", () => {
  const large = (models: ReturnType<typeof card>[] | null) =>
    priceOf(LIST_PRICES, "mistral-large-latest", models);

  it("follows an alias to the model that the workspace lists for it", () => {
    expect(large([card("mistral-large-4", "mistral-large-latest")])).toEqual({ input: 1.36, output: 4.18 });
    expect(large([card("mistral-large-latest", "mistral-large-4")])).toEqual({ input: 1.36, output: 4.18 });
  });

  it("is that of the table's day when the list does not say what an alias stands for", () => {
    expect(large(null)).toEqual({ input: 0.5, output: 1.5 });
    expect(large([card("mistral-large-latest")])).toEqual({ input: 0.5, output: 1.5 });
  });

  it("is unknown for a model that the table lacks, also behind an alias that it knows", () => {
    expect(large([card("mistral-large-9901", "mistral-large-latest")])).toBeNull();
    expect(priceOf(LIST_PRICES, "constructor", [])).toBeNull();
  });
});

describe("a cost", () => {
  it("counts the prompt and the answer, which max_tokens bounds", () => {
    expect(costOf(tokensOfCall(4000, {}), { input: 2, output: 10 })).toBeCloseTo(0.003, 10);
    expect(tokensOfCall(4000, { params: { max_tokens: 20 } })).toEqual({ input: 1000, output: 20 });
  });

  it("is unknown without a price, unless nothing is sent", () => {
    expect(costOf({ input: 1, output: 0 }, null)).toBeNull();
    expect(costOf({ input: 0, output: 0 }, null)).toBe(0);
  });

  it("never reads as zero when it is small", () => {
    expect([0, 0.000123, 0.5, 12.345, 1234.5].map(dollars)).toEqual([
      "$0",
      "$0.00012",
      "$0.50",
      "$12.35",
      "$1,235",
    ]);
  });
});

describe("a file of prices", () => {
  it.each([
    '{"ours": {"input": 1, "output": 2}}',
    '\uFEFF{\r\n\t"Ours ": {"input": 1, "output": 2},\r\n}\r\n',
    "ours: {Input: 1, OUTPUT: 2}",
    "# negotiated\nours:\n  input: 1\n  output: '2.0'\n",
  ])("replaces the list prices: %j", async (content) => {
    const table = await load(content);
    expect(priceOf(table, "ft:1", [card("ft:1", "ours")])).toEqual({ input: 1, output: 2 });
    expect(priceOf(table, "mistral-small-latest", null)).toBeNull();
  });

  it.each([
    ['{"a": {"input": 1}}', '"output" of "a" must be a number'],
    ['{"a": {"input": "1,5", "output": 1}}', '"input" of "a" must be a number'],
    ['{"a": {"input": -1, "output": 1}}', "must not be negative"],
    ["a: {input: .inf, output: 1}", "must be a number"],
    ["a: {input: 0,15, output: 1}", 'must have "input" and "output", and nothing else'],
    ["a: {input: 1, output: 1}\nA: {input: 2, output: 2}", '"a" has two prices'],
    ['{"a":\n {"input": 1', "line 2"],
    ["", "the file must map model names to prices"],
  ])("is refused with the cause and the place: %j", async (content, message) => {
    await expect(load(content)).rejects.toThrow(message);
  });
});
