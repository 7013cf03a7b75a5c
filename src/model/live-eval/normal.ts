// The parts of a live eval in words, and what they mean whatever their order and spelling.
import type { Describe } from "../diff";
import { filterOf } from "../parsed";
import { normalText } from "../text";
import type { SelectorState } from "./declaration";
import type { Mapping, Sampling } from "./requests";

function normalSelector({ source_kind, filter }: SelectorState): string {
  const text = normalText(filter);
  const parsed = filterOf(text);
  return `${source_kind ?? "span"} ${parsed instanceof Error ? text : parsed.canonical}`;
}

export const describeSelectors: Describe<SelectorState[]> = (selectors) => {
  const filters = selectors.map(({ source_kind: kind, filter }) => {
    const text = normalText(filter);
    return kind && kind !== "span" ? `${kind}: ${text || "all"}` : text || "every span";
  });
  return {
    text: filters.length > 1 ? filters.map((filter) => `(${filter})`).join(" OR ") : filters.join(""),
    meaning: [...new Set(selectors.map(normalSelector))].sort(),
  };
};

export const describeMapping: Describe<Mapping> = (mapping) => {
  const entries = Object.entries(mapping).map((entry) => entry.map(normalText));
  return { text: entries.map((entry) => entry.join(" ← ")).join(", "), meaning: entries.sort() };
};

export function sameMapping(a: Mapping | null | undefined, b: Mapping | null | undefined): boolean {
  return (
    JSON.stringify(describeMapping(a ?? {}).meaning) === JSON.stringify(describeMapping(b ?? {}).meaning)
  );
}

export function hashedAttribute(sampling: Sampling | null | undefined): string | undefined {
  return sampling?.type === "attribute_hash" ? normalText(sampling.attribute) : undefined;
}

export const describeSampling: Describe<Sampling> = (sampling) => {
  const attribute = hashedAttribute(sampling);
  return { text: `${sampling.percentage}% ${attribute === undefined ? "of spans" : `by ${attribute}`}` };
};

/** The form in which the names of live evals collide. The API may ignore letter case, so we do. */
export function liveEvalNameKey(name: string): string {
  return normalText(name).toLowerCase();
}
