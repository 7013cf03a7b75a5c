// What a workspace holds. Records are replaced whole and never changed in place.
import * as z from "zod";
import {
  mappingSchema,
  samplingSchema,
  selectorSchema,
  updatePipelineSchema,
} from "../model/live-eval/requests";
import { scorerConfigSchema } from "../model/scorer/requests";

const stamps = { created_at: z.iso.datetime(), updated_at: z.iso.datetime() };
const named = { slug: z.string(), name: z.string(), description: z.string().nullable(), ...stamps };

const scorerRecord = z.object({
  ...named,
  latest_version: z.object({
    version: z.int(),
    config: scorerConfigSchema,
    variables: z.array(z.string()),
    created_at: z.iso.datetime(),
  }),
});

/** A live eval's own copy of a scorer version. */
const configRecord = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  ...stamps,
  scorer_slug: z.string(),
  scorer_version: z.int(),
  config: scorerConfigSchema,
  mapping: mappingSchema,
  sampling: samplingSchema.nullable(),
});

const pipelineRecord = updatePipelineSchema.omit({ definitions: true }).extend({
  id: z.string(),
  ...named,
  enabled: z.boolean(),
  selectors: z.array(selectorSchema),
  configs: z.array(configRecord),
});

export const changeSchema = z.union([
  z.strictObject({ scorer: scorerRecord }),
  z.strictObject({ pipeline: pipelineRecord }),
  z.strictObject({ deleted: z.string() }),
]);

export type ScorerRecord = z.infer<typeof scorerRecord>;
export type ConfigRecord = z.infer<typeof configRecord>;
export type PipelineRecord = z.infer<typeof pipelineRecord>;
export type Change = z.infer<typeof changeSchema>;

export class Store {
  /** Both maps are in order of creation. */
  readonly scorers = new Map<string, ScorerRecord>();
  readonly pipelines = new Map<string, PipelineRecord>();
  /** Makes a change durable. If it throws, the change is not made. */
  save: (change: Change) => void = () => {};
  committed: (change: Change) => void = () => {};

  constructor(readonly workspaceId: string) {}

  commit(change: Change): void {
    this.save(change);
    if ("scorer" in change) this.scorers.set(change.scorer.slug, change.scorer);
    else if ("pipeline" in change) this.pipelines.set(change.pipeline.id, change.pipeline);
    else this.pipelines.delete(change.deleted);
    this.committed(change);
  }
}
