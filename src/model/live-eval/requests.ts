// What the API accepts for a live eval, which it calls a pipeline. Each limit stands here and nowhere else.
import * as z from "zod";
import { boundedText, descriptionSchema, nameSchema } from "../text";

export const scorerSlugSchema = boundedText(1, 200).regex(
  /^[a-z0-9][a-z0-9-]*$/,
  "must be a slug of lower-case letters, digits and hyphens",
);

export const selectorSchema = z.object({
  source_kind: z.literal("span", 'must be "span"'),
  filter: z.string().nullish(),
});

const percentage = z.number("must be above 0 and at most 100").gt(0).max(100);

export const samplingSchema = z.discriminatedUnion(
  "type",
  [
    z.object({ type: z.literal("probabilistic"), percentage }),
    z.object({ type: z.literal("attribute_hash"), percentage, attribute: boundedText(1, 500) }),
  ],
  'must be "probabilistic" or "attribute_hash"',
);

export const mappingSchema = z.record(z.string(), z.string("must be the name of a source"));

const definitionSchema = z.strictObject({
  slug: scorerSlugSchema,
  mapping: mappingSchema.optional(),
  sampling: samplingSchema.nullish(),
});

export function selectorListOf<T extends z.ZodType>(selector: T): z.ZodArray<T> {
  return z.array(selector).min(1, "must have at least one selector");
}

export function definitionListOf<T extends z.ZodType>(definition: T): z.ZodArray<T> {
  return z.array(definition).min(1, "must attach at least one scorer");
}

export const createPipelineSchema = z.object({
  name: nameSchema,
  description: descriptionSchema.nullish(),
  selectors: selectorListOf(selectorSchema),
  definitions: definitionListOf(definitionSchema),
  enabled: z.boolean().optional(),
});

export const updatePipelineSchema = createPipelineSchema.partial();

export type Selector = z.infer<typeof selectorSchema>;
export type Sampling = z.infer<typeof samplingSchema>;
export type Mapping = z.infer<typeof mappingSchema>;
export type Definition = z.infer<typeof definitionSchema>;
export type CreatePipeline = z.infer<typeof createPipelineSchema>;
export type UpdatePipeline = z.infer<typeof updatePipelineSchema>;
