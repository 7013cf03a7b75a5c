// When two parts of a live eval mean the same, whatever their order and spelling.
import type { Mapping, Sampling } from "./requests";
import { filterOf } from "../parsed";
import type { SelectorState } from "./declaration";
import { normalText } from "../text";

type AnySelector = Partial<SelectorState>;

function sameMembers(a: string[], b: string[]): boolean {
  const [left, right] = [new Set(a), new Set(b)];
  return left.size === right.size && a.every((member) => right.has(member));
}

export function normalSelector({ source_kind, filter }: AnySelector): string {
  const text = normalText(filter);
  const parsed = filterOf(text);
  return `${source_kind ?? "span"} ${parsed instanceof Error ? text : parsed.canonical}`;
}

export function sameSelectors(a: AnySelector[], b: AnySelector[]): boolean {
  return sameMembers(a.map(normalSelector), b.map(normalSelector));
}

function normalEntries(mapping: Mapping | null | undefined): string[] {
  return Object.entries(mapping ?? {}).map((entry) => JSON.stringify(entry.map(normalText)));
}

export function sameMapping(a: Mapping | null | undefined, b: Mapping | null | undefined): boolean {
  return sameMembers(normalEntries(a), normalEntries(b));
}

export function hashedAttribute(sampling: Sampling | null | undefined): string | null {
  return sampling?.type === "attribute_hash" ? normalText(sampling.attribute) : null;
}

export function sameSampling(a: Sampling | null | undefined, b: Sampling | null | undefined): boolean {
  return a?.percentage === b?.percentage && hashedAttribute(a) === hashedAttribute(b);
}

/** The form in which the names of live evals collide. The API may ignore letter case, so we do. */
export function liveEvalNameKey(name: string): string {
  return normalText(name).toLowerCase();
}
