// What the API answers, as far as we read it. Only the shape is checked: what is stored need not keep to
// today's limits.
import * as z from "zod";
import { updatePipelineSchema } from "./live-eval/requests";
import type { OutputSpec } from "./scorer/requests";
import { isKnownScale } from "./scorer/scale";

const knownOutput = z.discriminatedUnion("type", [
  z.object({ type: z.literal("boolean") }),
  z.object({ type: z.literal("categorical"), labels: z.array(z.string()) }),
  z.object({ type: z.literal("numeric"), min: z.number(), max: z.number() }),
]);

const outputSpec = knownOutput.or(
  z
    .object({ type: z.string() })
    .refine((spec) => !isKnownScale(spec), { abort: true }) as z.ZodType<OutputSpec>,
);

const params = z.object({
  temperature: z.number().nullish(),
  top_p: z.number().nullish(),
  max_tokens: z.number().nullish(),
  random_seed: z.number().nullish(),
});

const named = { slug: z.string(), name: z.string(), description: z.string().nullish() };

export const scorerSummaryResponse = z.object({ ...named, is_ootb: z.boolean().optional() });

const scorerConfig = z.object({
  model: z.string(),
  prompt_template: z.string(),
  output_spec: outputSpec,
  params: params.nullish(),
});

/** What `raw` sets and `read` has dropped, as in `params.seed = 1`. */
function dropped(raw: unknown, read: unknown, prefix = ""): string[] {
  if (typeof raw !== "object" || !raw || Array.isArray(raw)) return [];
  return Object.entries(raw).flatMap(([key, value]) => {
    if (Object.hasOwn(read as object, key)) return dropped(value, (read as never)[key], `${prefix}${key}.`);
    return value === null ? [] : `${prefix}${key} = ${JSON.stringify(value)}`;
  });
}

const scorerVersion = z.object({
  version: z.number(),
  config: scorerConfig,
  variables: z.array(z.string()),
  created_at: z.string().nullish(),
  /** Ours, not the API's: the settings of the config that we do not model. */
  unmanaged: z.array(z.string()).optional(),
});

export const scorerResponse = z.object({
  ...named,
  updated_at: z.string().nullish(),
  latest_version: z.preprocess((version: { config?: unknown } | undefined) => {
    const { data } = scorerConfig.safeParse(version?.config);
    return data ? { ...version, unmanaged: dropped(version!.config, data).sort() } : version;
  }, scorerVersion),
});

const sampling = z
  .discriminatedUnion("type", [
    z.object({ type: z.literal("probabilistic"), percentage: z.number() }),
    z.object({ type: z.literal("attribute_hash"), percentage: z.number(), attribute: z.string() }),
  ])
  .nullish();

const judgeConfig = z.object({
  pipeline_kind: z.literal("judge-v1"),
  slug: z.string(),
  scorer_slug: z.string().nullish(),
  scorer_version: z.number().nullish(),
  enabled: z.boolean().optional(),
  deleted_at: z.string().nullish(),
  // One of another form is listed in `unmanaged`.
  sampling: sampling.catch(null),
  definition: params.extend({
    model: z.string(),
    prompt: z.string(),
    result_spec: outputSpec,
    mapping: z.record(z.string(), z.string()).nullish(),
  }),
});

const otherConfig = z.object({
  pipeline_kind: z
    .string()
    .refine((kind) => kind !== "judge-v1", "this judge has a form that evalform does not know"),
  slug: z.string().nullish(),
  deleted_at: z.string().nullish(),
});

/** A row of the list, unchecked beyond this, so that another team's live eval of a new kind spoils no lookup. */
export const pipelineRowResponse = z.looseObject({ ...named, id: z.string(), workspace_id: z.string() });

/** Any other field comes back as it was sent. */
const pipeline = updatePipelineSchema.omit({ definitions: true }).extend({
  ...named,
  id: z.string(),
  workspace_id: z.string(),
  enabled: z.boolean(),
  updated_at: z.string().optional(),
  selectors: z.array(z.object({ source_kind: z.string(), filter: z.string().nullish() })),
  pipeline_configs: z.array(z.union([judgeConfig, otherConfig])),
  /** Ours, not the API's: the settings of its selectors and sampling that we do not model. */
  unmanaged: z.array(z.string()).optional(),
});

/** The rest of a config is a copy of its scorer, whose own settings are named there. */
export const pipelineResponse = z.preprocess((raw: z.input<typeof pipeline>) => {
  const { data } = pipeline.safeParse(raw);
  if (!data) return raw;
  const ofSelectors = data.selectors.flatMap((it, at) => dropped(raw.selectors[at], it, `selectors[${at}].`));
  const ofSampling = data.pipeline_configs.flatMap((it, at) => {
    if (!("definition" in it) || it.deleted_at) return [];
    const { sampling } = raw.pipeline_configs[at] as typeof it;
    return dropped({ sampling: sampling ?? null }, it.sampling ? it : {});
  });
  return { ...raw, unmanaged: [...ofSelectors, ...new Set(ofSampling.sort())] };
}, pipeline);

/** The configs of a live eval whose judges all have a sampling and an output that we can compute with. */
export const knownConfigs = z.array(
  judgeConfig.extend({ sampling, definition: z.object({ result_spec: knownOutput }) }).or(otherConfig),
);

export const whoamiResponse = z.object({
  principal: z.object({ principal_type: z.string() }),
  organization: z.object({ name: z.string().nullish(), org_tier: z.string().nullish() }).nullish(),
  workspace: z.object({ id: z.string(), name: z.string() }).nullish(),
  /** From the local workspace alone, which says whether scores are on their way. */
  evalform_local: z.object({ scoring: z.boolean() }).optional(),
});

export const modelResponse = z.object({
  id: z.string(),
  aliases: z.array(z.string()).nullish(),
  capabilities: z.object({ completion_chat: z.boolean().optional() }),
  deprecation: z.string().nullish(),
  deprecation_replacement_model: z.string().nullish(),
  archived: z.boolean().nullish(),
});

export type ScorerSummary = z.infer<typeof scorerSummaryResponse>;
export type Scorer = z.infer<typeof scorerResponse>;
export type Pipeline = z.infer<typeof pipelineResponse>;
export type PipelineRow = z.infer<typeof pipelineRowResponse>;
export type Whoami = z.infer<typeof whoamiResponse>;
export type Model = z.infer<typeof modelResponse>;
