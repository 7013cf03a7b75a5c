// What the API accepts for a scorer. Each limit stands here and nowhere else.
import * as z from "zod";
import { boundedText, descriptionSchema, nameSchema } from "../text";

export const scorerNameSchema = nameSchema.refine(
  (name) => /^\s*(\p{L}|$)/u.test(name),
  "must start with a letter",
);

const requiredNumber = z.number("must be a number");

export const outputSpecSchema = z.discriminatedUnion(
  "type",
  [
    z.object({ type: z.literal("boolean") }),
    z.object({
      type: z.literal("categorical"),
      labels: z
        .array(boundedText(1, Infinity), "must be a list of labels")
        .min(1, "must have at least one label")
        .refine((labels) => new Set(labels).size === labels.length, "must not repeat a label"),
    }),
    z
      .object({ type: z.literal("numeric"), min: requiredNumber, max: requiredNumber })
      .refine(({ min, max }) => min <= max, { error: "must not be above max", path: ["min"] }),
  ],
  'must be "numeric", "categorical" or "boolean"',
);

// A larger integer would be rounded on its way through JSON.
const count = z.int(`must be a whole number up to ${Number.MAX_SAFE_INTEGER}`).min(0, "must not be negative");

const paramsSchema = z.strictObject({
  temperature: z.number("must be from 0 to 1.5").min(0).max(1.5).nullish(),
  top_p: z.number("must be above 0 and at most 1").gt(0).max(1).nullish(),
  max_tokens: count.nullish(),
  random_seed: count.nullish(),
});

export const scorerConfigSchema = z.strictObject({
  model: boundedText(1, 500),
  prompt_template: boundedText(1, 20_000),
  output_spec: outputSpecSchema,
  params: paramsSchema.nullish(),
});

export const createScorerSchema = z.object({
  name: scorerNameSchema,
  description: descriptionSchema.nullish(),
  kind: z.literal("llm_judge"),
  config: scorerConfigSchema,
});

export const editScorerSchema = z.object({
  name: scorerNameSchema.nullish(),
  description: descriptionSchema.nullish(),
  config: scorerConfigSchema.nullish(),
});

export type OutputSpec = z.infer<typeof outputSpecSchema>;
export type Params = z.infer<typeof paramsSchema>;
export type ScorerConfig = z.infer<typeof scorerConfigSchema>;
export type CreateScorer = z.infer<typeof createScorerSchema>;
export type EditScorer = z.infer<typeof editScorerSchema>;
