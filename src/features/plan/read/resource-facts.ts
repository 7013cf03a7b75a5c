// The facts of a scorer, of a live eval, and of any other provider's resource.
import type { Mapping, Sampling } from "../../../model/live-eval/requests";
import { hashedAttribute, normalSelector } from "../../../model/live-eval/normal";
import { pathText, type Path } from "../../../model/problem";
import type { OutputSpec } from "../../../model/scorer/requests";
import type { SelectorState } from "../../../model/live-eval/declaration";
import { normalText, quoted } from "../../../model/text";
import { fact, shownText, type Fact } from "./facts";
import type { Kind } from "../../../engine/plan-json";
import type { Marked } from "../../../engine/plan-json";

export const PROMPT = "prompt";

const asText = (value: string | number): { text: string } => ({ text: normalText(String(value)) });
const textFact = (key: string, value: Marked): Fact => fact(key, key, value, asText);

/** Ready to show. */
export function nameOf(resource: Marked): string {
  return shownText(textFact("name", resource.at("name"))) ?? "";
}

function describeOutput(spec: OutputSpec): { text: string; meaning: unknown } {
  if (spec.type === "boolean") return { text: "boolean", meaning: [] };
  if (spec.type === "numeric") {
    return { text: `numeric ${spec.min} to ${spec.max}`, meaning: [spec.min, spec.max] };
  }
  return { text: `one of ${spec.labels.map(quoted).join(", ")}`, meaning: spec.labels };
}

function scorerFacts(scorer: Marked): Fact[] {
  return [
    ...["name", "description", "model"].map((key) => textFact(key, scorer.at(key))),
    fact("output", "output", scorer.at("output_spec"), describeOutput),
    ...["temperature", "top_p", "max_tokens", "random_seed"].map((key) =>
      textFact(key, scorer.at("params", key)),
    ),
    textFact(PROMPT, scorer.at("prompt_template")),
  ];
}

export interface Attachment {
  /** The scorer's slug, or its name while it is new. */
  key: string;
  scorer: string;
  /** Null when it is known only after apply. */
  version: number | null;
  definition: Marked;
  pin: Marked;
}

export function attachmentsOf(liveEval: Marked): Attachment[] {
  return liveEval.at("definitions").members.map((definition, index) => {
    const pin = liveEval.at("pins", index);
    const scorer = nameOf(definition.at("scorer"));
    const slug = pin.at("scorer_slug").value as string | undefined;
    const version = (pin.at("scorer_version").value ?? null) as number | null;
    return { key: slug ?? `new ${scorer}`, scorer, version, definition, pin };
  });
}

function describeSelectors(selectors: SelectorState[]): { text: string; meaning: unknown } {
  const filters = selectors.map(({ filter }) => normalText(filter) || "every span");
  return {
    text: filters.length > 1 ? filters.map((filter) => `(${filter})`).join(" OR ") : filters.join(""),
    meaning: [...new Set(selectors.map(normalSelector))].sort(),
  };
}

function describeMapping(mapping: Mapping): { text: string; meaning: unknown } {
  const entries = Object.entries(mapping).map((entry) => entry.map(normalText));
  return { text: entries.map((entry) => entry.join(" ← ")).join(", "), meaning: entries.sort() };
}

function describeSampling(sampling: Sampling): { text: string; meaning: unknown } {
  const attribute = hashedAttribute(sampling);
  const share = `${sampling.percentage}%`;
  return {
    text: attribute === null ? `${share} of spans` : `${share} by ${attribute}`,
    meaning: [sampling.percentage, attribute],
  };
}

function attachmentFacts({ key, scorer, version, definition }: Attachment): Fact[] {
  const text = version === null ? scorer : `${scorer} v${version}`;
  return [
    // Its meaning leaves the version out: a move to another is a re-pin, and no change of a field.
    { key: `scorer ${key}`, label: "scorer", meaning: key, text, unknown: false, sensitive: false },
    fact(`mapping ${key}`, `mapping of ${scorer}`, definition.at("mapping"), describeMapping),
    fact(`sampling ${key}`, `sampling of ${scorer}`, definition.at("sampling"), describeSampling),
  ];
}

function liveEvalFacts(liveEval: Marked): Fact[] {
  return [
    ...["name", "description"].map((key) => textFact(key, liveEval.at(key))),
    fact("filter", "filter", liveEval.at("selectors"), describeSelectors),
    ...attachmentsOf(liveEval).flatMap(attachmentFacts),
  ];
}

/** One fact for each leaf. The keys below a sensitive value are as secret as the rest of it. */
function leafFacts(node: Marked, path: Path): Fact[] {
  const { value, unknownMarks, sensitiveMarks } = node;
  const opaque = unknownMarks === true || sensitiveMarks === true || typeof value !== "object" || !value;
  const steps = opaque ? [] : [...new Set([...Object.keys(value), ...Object.keys(unknownMarks ?? {})])];
  if (steps.length === 0) {
    return [fact(JSON.stringify(path), pathText(path), node, (leaf) => ({ text: JSON.stringify(leaf) }))];
  }
  return steps
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .flatMap((step) => leafFacts(node.at(step), [...path, Array.isArray(value) ? Number(step) : step]));
}

export function factsOf(kind: Kind, resource: Marked): Fact[] {
  if (resource.value == null) return [];
  if (kind === "other") return leafFacts(resource, []);
  return kind === "scorer" ? scorerFacts(resource) : liveEvalFacts(resource);
}
