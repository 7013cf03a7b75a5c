// Reads a table of prices from JSON or YAML.
import { readFile, stat } from "node:fs/promises";
import { parseDocument } from "yaml";
import * as z from "zod";
import { quoted } from "../model/text";
import type { Price, PriceTable } from "./prices";

const MAX_FILE_BYTES = 2 ** 20;
const EXAMPLE = `Write dollars for a million tokens, as in {"mistral-small-latest": {"input": 0.15, "output": 0.6}}.`;
const SHAPE = 'must have "input" and "output", and nothing else';
const amount = z.preprocess(
  (value) => (typeof value === "string" && /^\d*\.?\d+$/.test(value) ? Number(value) : value),
  z.number("must be a number").min(0, "must not be negative"),
);
const price = z
  .record(z.string().trim().toLowerCase(), z.unknown(), SHAPE)
  .pipe(z.strictObject({ input: amount, output: amount }, SHAPE));
const priceFile = z.record(z.string(), price, "must map model names to prices");

export async function readPriceFile(file: string): Promise<PriceTable> {
  const refuse = (cause: string): never => {
    throw new Error(`Cannot read the prices in ${file}: ${cause}`);
  };
  const unreadable = (error: Error): never => refuse(error.message);
  if ((await stat(file).catch(unreadable)).size > MAX_FILE_BYTES) refuse("the file is larger than 1 MiB.");
  const bytes = await readFile(file).catch(unreadable);
  if (bytes.includes(0)) refuse("the file is not UTF-8 text. Save it as UTF-8.");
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
