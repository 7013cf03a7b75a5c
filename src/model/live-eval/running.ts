// The judges that a live eval runs, read out of its pipeline configs.
import type { Mapping, Sampling } from "./requests";
import type { Pipeline } from "../responses";
import type { ScorerConfig } from "../scorer/requests";

/** A live eval's own copy of one scorer version. */
export interface RunningJudge {
  scorerSlug: string;
  scorerVersion: number;
  /** The name under which its results are stored. */
  evaluationName: string;
  config: ScorerConfig;
  mapping: Mapping;
  sampling: Sampling | null;
}

/** In the server's order, which means nothing. Configs that run no scorer are left out. */
export function runningJudges(pipeline: Pipeline): RunningJudge[] {
  return pipeline.pipeline_configs.flatMap((config) => {
    if (!("definition" in config) || config.deleted_at) return [];
    if (config.scorer_slug == null || config.scorer_version == null) return [];
    const { model, prompt, result_spec, mapping, ...params } = config.definition;
    return {
      scorerSlug: config.scorer_slug,
      scorerVersion: config.scorer_version,
      evaluationName: `judge:${config.slug}`,
      config: { model, prompt_template: prompt, output_spec: result_spec, params },
      mapping: mapping ?? {},
      sampling: config.sampling ?? null,
    };
  });
}
