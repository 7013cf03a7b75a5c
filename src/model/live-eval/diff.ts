// The decision table of a live eval that exists: which fields a PUT must carry.
import { UNKNOWN, type Draft, type Fields } from "../draft";
import type { CreatePipeline, Mapping, Sampling, UpdatePipeline } from "./requests";
import { sameMapping, sameSampling, sameSelectors } from "./normal";
import { withoutNulls } from "../nulls";
import type { DefinitionState, LiveEvalInput, LiveEvalState, Pin, SelectorState } from "./declaration";
import { cleanText, normalText } from "../text";
import { anyChange, change, textChange, type Change } from "../diff";

export interface LiveEvalDecision {
  name: Change;
  description: Change;
  selectors: Change;
  /** Sending them moves every attached scorer to its latest version. */
  definitions: Change;
  enabled: Change;
}

/** A definition as it runs today. */
export interface Attachment {
  definition: DefinitionState;
  pin: Pin;
}

export function attachmentsOf(state: LiveEvalState | null): Map<Draft<string>, Attachment> {
  return new Map(
    state?.pins.map((pin, index) => [pin.scorer_slug, { pin, definition: state.definitions[index]! }]),
  );
}

function definitionChange(
  desired: Draft<DefinitionState>,
  attachments: Map<Draft<string>, Attachment>,
): Change {
  if (desired === UNKNOWN || desired.scorer === UNKNOWN) return UNKNOWN;
  const { scorer, mapping, sampling, hold_version: hold } = desired;
  const running = attachments.get(scorer.slug);
  // An unknown slug beside a known hash is a scorer that this run creates.
  if (!running) return scorer.slug === UNKNOWN && scorer.config_hash === UNKNOWN ? UNKNOWN : true;
  return anyChange([
    hold === null
      ? change<string>(scorer.config_hash, (hash) => hash === running.pin.config_hash)
      : change<number>(hold, (version) => version === running.pin.scorer_version),
    change<Mapping | null>(mapping, (it) => sameMapping(it, running.definition.mapping)),
    change<Sampling | null>(sampling, (it) => sameSampling(it, running.definition.sampling)),
  ]);
}

function definitionsChange(desired: Draft<DefinitionState[]>, prior: LiveEvalState): Change {
  if (desired === UNKNOWN) return UNKNOWN;
  const attachments = attachmentsOf(prior);
  return anyChange([
    desired.length !== prior.pins.length,
    ...desired.map((it) => definitionChange(it, attachments)),
  ]);
}

/** Left out, `enabled` leaves a pause made in Studio alone. Removing `enabled = false` resumes, as a revert must. */
export function willRun({ enabled }: Fields<LiveEvalInput>, prior: LiveEvalState | null): Draft<boolean> {
  return enabled ?? (prior === null || prior.enabled === false || prior.running);
}

export function decideLiveEval(desired: Fields<LiveEvalInput>, prior: LiveEvalState): LiveEvalDecision {
  return {
    name: textChange(desired.name, prior.name),
    description: textChange(desired.description, prior.description),
    selectors: change<SelectorState[]>(desired.selectors, (selectors) =>
      sameSelectors(selectors, prior.selectors),
    ),
    definitions: definitionsChange(desired.definitions, prior),
    enabled: change<boolean>(willRun(desired, prior), (running) => running === prior.running),
  };
}

export function liveEvalBody(desired: LiveEvalInput, prior: LiveEvalState | null): CreatePipeline {
  return withoutNulls({
    name: normalText(desired.name),
    description: desired.description || null,
    selectors: desired.selectors.map(({ filter }) => ({
      source_kind: "span",
      filter: filter && cleanText(filter),
    })),
    definitions: desired.definitions.map(({ scorer, mapping, sampling }) => ({
      slug: scorer.slug,
      mapping:
        mapping &&
        Object.fromEntries(Object.entries(mapping).map(([key, source]) => [key, normalText(source)])),
      sampling:
        sampling?.type === "attribute_hash"
          ? { ...sampling, attribute: normalText(sampling.attribute) }
          : sampling,
    })),
    enabled: willRun(desired, prior),
  }) as CreatePipeline;
}

/** Null when there is nothing to send. */
export function liveEvalPut(desired: LiveEvalInput, prior: LiveEvalState): UpdatePipeline | null {
  const decision = decideLiveEval(desired, prior);
  const body = liveEvalBody(desired, prior);
  const fields = (Object.keys(decision) as (keyof LiveEvalDecision)[]).filter((field) => decision[field]);
  return fields.length > 0 ? Object.fromEntries(fields.map((field) => [field, body[field] ?? null])) : null;
}
