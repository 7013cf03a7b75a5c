// Which spans a live eval selects, and which of those each of its judges samples.
import { createHash } from "node:crypto";
import type { Sampling } from "../../model/live-eval/requests";
import { parseFilter } from "../../languages/filter";
import { attributeOf, attributeText, type Attributes } from "./span";

export type Selectors = readonly { filter?: string | null }[];

/** Selectors are ORed, and one without a filter selects every span. Throws a `FilterError`. */
export function compileSelectors(selectors: Selectors): (attributes: Attributes) => boolean {
  const filters = selectors.map(({ filter }) => (filter?.trim() ? parseFilter(filter) : null));
  return (attributes) => filters.some((filter) => filter === null || filter.matches(attributes));
}

/** Mistral does not publish its hash, so ours picks the same share of values but not the same values. */
function hashFraction(text: string): number {
  return createHash("sha256").update(text).digest().readUInt32BE() / 2 ** 32;
}

/** What a hash of this attribute draws on. Undefined for a span that is never scored. */
export function hashedText(attributes: Attributes, attribute: string): string | undefined {
  const value = attributeOf(attributes, attribute);
  return value === undefined ? undefined : attributeText(value);
}

export function isSampled(
  sampling: Sampling | null | undefined,
  attributes: Attributes,
  random: () => number = Math.random,
): boolean {
  if (!sampling) return true;
  if (sampling.type === "probabilistic") return random() * 100 < sampling.percentage;
  const text = hashedText(attributes, sampling.attribute);
  return text !== undefined && hashFraction(text) * 100 < sampling.percentage;
}
