// What judge calls cost, in US dollars. A price that is not known is null, never zero.
import { readFile, stat } from "node:fs/promises";
import * as z from "zod";
import type { Model } from "../model/responses";
import type { ScorerConfig } from "../model/scorer/requests";
import { quoted } from "../model/text";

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
const MAX_FILE_BYTES = 2 ** 20;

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

const EXAMPLE = `Write dollars for a million tokens, as in {"mistral-small-latest": {"input": 0.15, "output": 0.6}}.`;
const amount = z.preprocess(
  (value) => (typeof value === "string" && /^\d*\.?\d+$/.test(value) ? Number(value) : value),
  z.number("must be a number").min(0, "must not be negative"),
);
const priceFile = z.record(
  z.string(),
  z.strictObject({ input: amount, output: amount }, 'must have "input" and "output", and nothing else'),
  "must map model names to prices",
);

/** The table of `--prices FILE`, in JSON or YAML, which replaces the list prices. */
export async function loadPrices(file: string | undefined): Promise<PriceTable> {
  if (file === undefined) return LIST_PRICES;
  const refuse = (cause: string): never => {
    throw new Error(`Cannot read the prices in ${file}: ${cause}`);
  };
  const unreadable = (error: Error): never => refuse(error.message);
  if ((await stat(file).catch(unreadable)).size > MAX_FILE_BYTES) refuse("the file is larger than 1 MiB.");
  const bytes = await readFile(file).catch(unreadable);
  if (bytes.includes(0)) refuse("the file is not UTF-8 text. Save it as UTF-8.");
  const { parseDocument } = await import("yaml");
  const document = parseDocument(new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n"));
  const [fault] = document.errors;
  if (fault) refuse(`it is not valid JSON or YAML. ${fault.message.split(":\n")[0]}. ${EXAMPLE}`);
  const { data, error } = priceFile.safeParse(document.toJS());
  if (error) {
    const { path, message } = error.issues[0]!;
    const place = path.map((step) => quoted(String(step))).reverse();
    refuse(`${place.join(" of ") || "the file"} ${message}. ${EXAMPLE}`);
  }
  const prices = new Map<string, Price>();
  for (const [written, price] of Object.entries(data!)) {
    const name = written.trim().toLowerCase();
    if (prices.has(name)) refuse(`${quoted(name)} has two prices.`);
    prices.set(name, price);
  }
  return { source: `the prices in ${file}`, prices, aliases: new Map() };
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
