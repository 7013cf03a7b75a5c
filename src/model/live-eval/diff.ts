// A live eval's normal form, and the request that makes it so.
import { asText, diff, fact, NO_FACTS, normalForm, unmanagedFacts } from "../diff";
import type { Difference, Fact, Form } from "../diff";
import { UNKNOWN, type Draft, type Fields } from "../draft";
import { withoutNulls } from "../nulls";
import { cleanText, normalText } from "../text";
import type { DefinitionState, LiveEvalState, Pin } from "./declaration";
import { describeMapping, describeSampling, describeSelectors, hashedAttribute } from "./normal";
import type { CreatePipeline } from "./requests";

/** Sending them moves every attached scorer to its latest version. */
const DEFINITIONS = { sentAs: ["definitions"] };

export const definitionForm: Form<DefinitionState> = {
  mapping: (mapping) => [fact("mapping", mapping, describeMapping, DEFINITIONS)],
  sampling: (sampling) => [fact("sampling", sampling, describeSampling, DEFINITIONS)],
  // These two decide the pin.
  scorer: NO_FACTS,
  hold_version: NO_FACTS,
};

/** The facts of each entry of `definitions`, keyed by its scorer, so that their order counts for nothing. */
function eachAttachment(
  definitions: Draft<DefinitionState[]>,
  factsOf: (definition: Fields<DefinitionState>, place: number) => Fact[],
): Fact[] {
  const seen = new Map<string, number>();
  const entries: Draft<DefinitionState>[] = definitions === UNKNOWN ? [UNKNOWN] : definitions;
  return entries.flatMap((definition, place) => {
    if (definition === UNKNOWN || definition.scorer === UNKNOWN)
      return fact("scorer", UNKNOWN, asText, { ...DEFINITIONS, key: `unknown ${place}` });
    const { slug, name } = definition.scorer;
    // A new scorer has no slug yet, and Studio may attach one scorer twice.
    const identity = slug === UNKNOWN ? `new ${String(name)}` : slug;
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return factsOf(definition, place).map((it) => ({
      ...it,
      key: `${it.key} ${identity} ${seen.get(identity)}`,
      path: [place, ...it.path],
      attachment: place,
    }));
  });
}

const ATTACHED = fact("scorer", "attached", asText, { ...DEFINITIONS, kind: "attachment", path: ["scorer"] });

function pinFact(pin: Draft<Pin>): Fact {
  const copy: Draft<[number, string]> = pin === UNKNOWN ? pin : [pin.scorer_version, pin.config_hash];
  return fact<[number, string]>("version", copy, (it) => ({ text: `v${it[0]}`, meaning: it }), {
    ...DEFINITIONS,
    kind: "version",
  });
}

export const liveEvalForm: Form<LiveEvalState> = {
  name: (name) => [fact("name", name, asText, { sentAs: ["name"] })],
  description: (text) => [fact("description", text, asText, { sentAs: ["description"] })],
  selectors: (selectors) => [fact("filter", selectors, describeSelectors, { sentAs: ["selectors"] })],
  definitions: (definitions) =>
    eachAttachment(definitions, (it) => [ATTACHED, ...normalForm(definitionForm, it)]),
  pins: (pins, { definitions }) =>
    eachAttachment(definitions, (_, place) => [pinFact(pins === UNKNOWN ? pins : pins[place]!)]),
  running: (running) => [
    fact<boolean>("state", running, (it) => ({ text: it ? "running" : "paused" }), {
      kind: "running",
      sentAs: ["enabled"],
    }),
  ],
  // The API does not say which of the two fields switches a single config on again.
  switched_off: (slugs) => [
    fact<string[]>("switched off", slugs, (it) => ({ text: it.join(", ") }), {
      sentAs: ["definitions", "enabled"],
    }),
  ],
  unmanaged: unmanagedFacts,
  // It decides `running`.
  enabled: NO_FACTS,
  allow: NO_FACTS,
  id: NO_FACTS,
  slug: NO_FACTS,
  workspace_id: NO_FACTS,
};

export function diffLiveEval(prior: LiveEvalState | null, planned: Fields<LiveEvalState>): Difference[] {
  return diff(normalForm(liveEvalForm, prior), normalForm(liveEvalForm, planned));
}

export function liveEvalBody(planned: LiveEvalState): CreatePipeline {
  return withoutNulls({
    name: normalText(planned.name),
    description: planned.description || null,
    selectors: planned.selectors.map(({ filter }) => ({
      source_kind: "span",
      filter: filter && cleanText(filter),
    })),
    definitions: planned.definitions.map(({ scorer, mapping, sampling }) => ({
      slug: scorer.slug,
      mapping:
        mapping && Object.fromEntries(Object.entries(mapping).map(([key, it]) => [key, normalText(it)])),
      sampling: sampling && { ...sampling, attribute: hashedAttribute(sampling) },
    })),
    enabled: planned.running,
  } satisfies Record<keyof CreatePipeline, unknown>) as CreatePipeline;
}
