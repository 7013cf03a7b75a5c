// The checks of one live eval that need nothing but its attributes.
import * as z from "zod";
import { isKnown, knownMembers, UNKNOWN, type Draft, type Fields } from "../../draft";
import {
  createPipelineSchema,
  definitionListOf,
  mappingSchema,
  samplingSchema,
  scorerSlugSchema,
  selectorListOf,
  selectorSchema,
} from "../requests";
import { error, quoting, warning, type Path, type Problem } from "../../problem";
import { SWITCHED_OFF, type DefinitionState, type LiveEvalInput } from "../declaration";
import { UNREAD, type ScorerFacts, type ScorerRef } from "../../scorer/declaration";
import { normalText, quoted } from "../../text";
import { checkAllow, withoutAllowed } from "../../checks/allow";
import { checkAttribute } from "../../checks/attribute";
import { checkFilter } from "./filter";
import { checkLimits, checkStrayKeys, titleOf } from "../../checks/limits";
import { checkMapping, checkSources, type Judge } from "./mapping";
import { aside, quote, say, type Words } from "../../words";

const versionSchema = z.int("must be a version number, from 1").min(1);

const refSchema = z.object(
  {
    slug: scorerSlugSchema,
    name: z.string(),
    version: versionSchema.or(z.literal(SWITCHED_OFF)),
    config_hash: z.string(),
    output: z.string(),
    variables: z.record(z.string(), z.string()),
    reads_conversation: z.boolean(),
  },
  "must be the ref of a scorer",
);

const inputSchema = createPipelineSchema.pick({ name: true, description: true }).extend({
  selectors: selectorListOf(
    selectorSchema.extend({ source_kind: selectorSchema.shape.source_kind.nullish() }),
  ),
  definitions: definitionListOf(
    z.object({
      scorer: refSchema,
      mapping: mappingSchema.nullish(),
      sampling: samplingSchema.nullish(),
      hold_version: versionSchema.nullish(),
    }),
  ),
});

/** What a caller may know beyond the attributes. Without it, the checks say less. */
export interface Knowledge {
  /** Of the version that the live eval runs, if that is `version`. */
  heldFacts?(slug: string, version: number): ScorerFacts | undefined;
  /** Without the state every scorer looks new and at v1, so a held version cannot be told from the latest. */
  offline?: boolean;
  promptOf?(configHash: string): string | undefined;
}

/** A scorer that is yet to be created has no slug, and offline none has, so name and hash stand in. */
export function scorerIdentity(ref: Draft<ScorerRef>): string | undefined {
  if (ref === UNKNOWN) return undefined;
  return ref.slug !== UNKNOWN
    ? ref.slug
    : ref.name !== UNKNOWN
      ? `new ${ref.name} ${String(ref.config_hash)}`
      : undefined;
}

/** `index` is its place in `definitions`. */
export function scorerTitle({ name }: Fields<ScorerRef>, index: number): Words {
  if (name === UNKNOWN) return say`its scorer`;
  return quote(`scorer ${quoted(name)}`, "its scorer", ["definitions", index, "scorer", "name"]);
}

function judgeOf(
  { scorer, hold_version: hold }: Fields<DefinitionState>,
  index: number,
  knowledge: Knowledge,
): Judge | undefined {
  if (scorer === UNKNOWN || scorer.config_hash === UNREAD || hold === UNKNOWN) return undefined;
  const { slug, version, config_hash, output, variables, reads_conversation } = scorer;
  if (hold != null && (hold !== version || knowledge.offline)) {
    const facts = slug === UNKNOWN ? undefined : knowledge.heldFacts?.(slug, hold);
    return facts && { title: say`${scorerTitle(scorer, index)}${aside(` v${hold}`)}`, facts };
  }
  const facts: Fields<ScorerFacts> = { output, variables, reads_conversation };
  if (!isKnown<ScorerFacts>(facts)) return undefined;
  const text = config_hash === UNKNOWN ? undefined : knowledge.promptOf?.(config_hash);
  const prompt = text === undefined ? undefined : { text, from: { prompt: config_hash as string } };
  return { title: scorerTitle(scorer, index), facts, prompt };
}

function checkDefinition(
  title: Words,
  definition: Fields<DefinitionState>,
  index: number,
  knowledge: Knowledge,
): Problem[] {
  const path: Path = ["definitions", index];
  const { sampling } = definition;
  const problems = checkStrayKeys(title, samplingSchema, sampling, [...path, "sampling"]);
  if (sampling && sampling !== UNKNOWN && "attribute" in sampling && typeof sampling.attribute === "string") {
    problems.push(
      ...checkAttribute(title, normalText(sampling.attribute), [...path, "sampling", "attribute"]),
    );
  }
  const mapping = definition.mapping ?? {};
  if (mapping === UNKNOWN) return problems;
  const judge = judgeOf(definition, index, knowledge);
  const at = [...path, "mapping"];
  return [
    ...problems,
    ...checkSources(title, mapping, at),
    ...(judge ? checkMapping(title, mapping, judge, at) : []),
  ];
}

function checkRepeats(title: Words, definitions: [number, Fields<DefinitionState>][]): Problem[] {
  const seen = new Set<string>();
  return definitions.flatMap(([index, { scorer }]) => {
    const identity = scorerIdentity(scorer);
    if (scorer === UNKNOWN || identity === undefined) return [];
    if (!seen.has(identity)) return (seen.add(identity), []);
    const fix = "The API keeps one config a scorer. Remove this entry, or move it to a live eval of its own.";
    const message = say`${title}: ${scorerTitle(scorer, index)} is attached twice.`;
    return error("attached-twice", ["definitions", index, "scorer"], message, fix);
  });
}

function checkVolume(title: Words, { selectors, definitions }: Fields<LiveEvalInput>): Problem[] {
  const open = knownMembers(selectors).find(([, { filter }]) => filter == null);
  const unsampled = knownMembers(definitions).some(
    ([, { sampling }]) =>
      sampling == null ||
      (sampling !== UNKNOWN && sampling.type === "probabilistic" && sampling.percentage === 100),
  );
  if (!open || !unsampled) return [];
  const message = say`${title} has no filter and no sampling: every span will be judged.`;
  return [
    warning(
      "all-traffic",
      ["selectors", open[0]],
      message,
      "Each span costs a judge call. Add a filter or sampling.",
    ),
  ];
}

export function checkLiveEval(given: Fields<LiveEvalInput>, knowledge: Knowledge = {}): Problem[] {
  const title = titleOf("Live eval", given.name);
  const limits = [...checkLimits(title, inputSchema, given), ...checkAllow(given.allow)];
  // The other checks rely on the shape.
  const input = {
    ...given,
    ...Object.fromEntries(limits.map(({ path }) => [path[0], UNKNOWN])),
  } as typeof given;
  const definitions = knownMembers(input.definitions);
  const problems = [
    ...knownMembers(input.selectors).flatMap(([index, { filter }]) => {
      const path = ["selectors", index, "filter"];
      return typeof filter === "string" ? quoting(path, checkFilter(title, filter, path)) : [];
    }),
    ...definitions.flatMap(([index, definition]) =>
      quoting(["definitions", index], checkDefinition(title, definition, index, knowledge)),
    ),
    ...checkRepeats(title, definitions),
    ...checkVolume(title, input),
  ];
  return [...limits, ...withoutAllowed(problems, given.allow)];
}
