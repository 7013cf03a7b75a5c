// What judge calls cost, in US dollars. A price that is not known is null, never zero.
import type { Model } from "../model/responses";
import type { ScorerConfig } from "../model/scorer/requests";

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
}

export interface Tokens {
  input: number;
  output: number;
}

export interface PriceTable {
  /** Completes "at …", as in "at Mistral's list prices of October 2026". It may hold a file's name. */
  source: string;
  /** By model name, in lower case. */
  prices: Map<string, Price>;
  /** What each alias stood for when the table was made. The workspace's model list wins over it. */
  aliases: Map<string, string>;
}

/** The usual rule of thumb. No tokenizer is run. */
export const CHARACTERS_PER_TOKEN = 4;
/** A score and a reason of a few sentences. A model that reasons first writes more. */
export const ANSWER_TOKENS = 100;

/** From Mistral's model cards. */
const LISTED: [names: string[], alias: string | null, input: number, output: number][] = [
  [["mistral-small-2603"], "mistral-small-latest", 0.15, 0.6],
  [["mistral-medium-3-5", "mistral-medium-3.5"], "mistral-medium-latest", 1.5, 7.5],
  [["mistral-large-2512"], "mistral-large-latest", 0.5, 1.5],
  [["mistral-large-4", "mistral-large-4-0"], null, 1.36, 4.18],
  [["ministral-3b-2512"], "ministral-3b-latest", 0.1, 0.1],
  [["ministral-8b-2512"], "ministral-8b-latest", 0.15, 0.15],
  [["ministral-14b-2512"], "ministral-14b-latest", 0.2, 0.2],
  [["codestral-2508"], "codestral-latest", 0.3, 0.9],
];

export const LIST_PRICES: PriceTable = {
  source: "Mistral's list prices of October 2026",
  prices: new Map(
    LISTED.flatMap(([names, , input, output]) => names.map((name) => [name, { input, output }])),
  ),
  aliases: new Map(LISTED.flatMap(([names, alias]) => (alias ? [[alias, names[0]!]] : []))),
};

/** The file of `--prices` replaces the list prices. */
export async function loadPrices(file: string | undefined): Promise<PriceTable> {
  return file === undefined ? LIST_PRICES : (await import("./price-file")).readPriceFile(file);
}

/** `models` is the workspace's model list, or null if it could not be read. */
export function priceOf(
  { prices, aliases }: PriceTable,
  model: string,
  models: Model[] | null,
): Price | null {
  const cards = (models ?? []).map((card) => [card.id, ...(card.aliases ?? [])]);
  const listed = [model, ...cards.filter((names) => names.includes(model)).flat()];
  const names = listed.map((name) => name.toLowerCase());
  // An alias that has moved on to a model that the table lacks has no price.
  const unresolved = names.every((name) => name.endsWith("-latest"));
  const candidates = unresolved ? [...names, ...names.flatMap((name) => aliases.get(name) ?? [])] : names;
  return candidates.map((name) => prices.get(name)).find(Boolean) ?? null;
}

/** The tokens of one call whose prompt has this many characters. */
export function tokensOfCall(characters: number, { params }: Pick<ScorerConfig, "params">): Tokens {
  return {
    input: characters / CHARACTERS_PER_TOKEN,
    output: Math.min(ANSWER_TOKENS, params?.max_tokens ?? Infinity),
  };
}

/** No tokens cost nothing, at any price. */
export function costOf({ input, output }: Tokens, price: Price | null): number | null {
  if (input === 0 && output === 0) return 0;
  return price && (input * price.input + output * price.output) / 1e6;
}

/** A small amount keeps its digits, so that it never reads as $0.00. */
export function dollars(amount: number): string {
  const digits =
    amount > 0 && amount < 0.1
      ? { maximumSignificantDigits: 2 }
      : { maximumFractionDigits: amount >= 100 || amount === 0 ? 0 : 2 };
  return amount.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });
}

/** What an estimate made with `tokensOfCall` rests on. */
export function assumptionsText({ source }: Pick<PriceTable, "source">): string {
  return `Assumes ${source}, ${CHARACTERS_PER_TOKEN} characters a token, and answers of ${ANSWER_TOKENS} tokens (or max_tokens, if lower).`;
}
