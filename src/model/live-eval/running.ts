// What a live eval runs, read out of its pipeline configs.
import type { Pipeline } from "../responses";
import type { ScorerConfig } from "../scorer/requests";
import type { Mapping, Sampling } from "./requests";

/** A live eval's own copy of one scorer version. */
export interface RunningJudge {
  scorerSlug: string;
  scorerVersion: number;
  /** The name under which its results are stored. */
  evaluationName: string;
  /** Off by itself, in a live eval that runs. */
  switchedOff: boolean;
  config: ScorerConfig;
  mapping: Mapping;
  sampling: Sampling | null;
}

type PipelineConfig = Pipeline["pipeline_configs"][number];

function judgeOf(config: PipelineConfig, { enabled }: Pipeline): RunningJudge | null {
  if (!("definition" in config) || config.scorer_slug == null || config.scorer_version == null) return null;
  const { model, prompt, result_spec, mapping, ...params } = config.definition;
  return {
    scorerSlug: config.scorer_slug,
    scorerVersion: config.scorer_version,
    evaluationName: `judge:${config.slug}`,
    switchedOff: enabled && config.enabled === false,
    config: { model, prompt_template: prompt, output_spec: result_spec, params },
    mapping: mapping ?? {},
    sampling: config.sampling ?? null,
  };
}

/** In the server's order, which means nothing. */
export function runningJudges(pipeline: Pipeline): RunningJudge[] {
  return pipeline.pipeline_configs.flatMap((it) => (!it.deleted_at && judgeOf(it, pipeline)) || []);
}

/** The configs that run no scorer, by kind and slug. */
export function otherConfigs(pipeline: Pipeline): string[] {
  return pipeline.pipeline_configs
    .filter((it) => !it.deleted_at && !judgeOf(it, pipeline))
    .map(({ pipeline_kind, slug }) => `${pipeline_kind} config ${slug ?? "without a slug"}`)
    .sort();
}
