// Stored records as the API shows them.
import type { Mapping, Sampling, Selector } from "../model/live-eval/requests";
import { withoutNulls } from "../model/nulls";
import type { OutputSpec, Params } from "../model/scorer/requests";
import { compareText } from "../model/text";
import { BUILT_IN_SCORERS } from "./built-in";
import { CALLER_ID, type Settings } from "./settings";
import type { ConfigRecord, PipelineRecord, ScorerRecord } from "./store";

interface Creator {
  creator_id: string;
  creator_type: string;
}

export type WireScorer = ScorerRecord & { kind: "llm_judge"; latest_version: Creator };

export interface WireConfig extends Omit<ConfigRecord, "config" | "mapping" | "sampling"> {
  workspace_id: string;
  scope: "workspace";
  pipeline_kind: "judge-v1";
  enabled: boolean;
  selectors: Selector[];
  sampling?: Sampling | null;
  deleted_at: null;
  definition: Params & {
    model: string;
    prompt: string;
    result_spec: OutputSpec;
    mapping?: Mapping;
    use_cache: true;
  };
}

export interface WirePipeline extends Omit<PipelineRecord, "configs"> {
  workspace_id: string;
  creator_id: string;
  pipeline_configs: WireConfig[];
}

const UNSET_PARAMS = { temperature: null, top_p: null, max_tokens: null, random_seed: null };
const MISTRAL: Creator = { creator_id: "00000000-0000-4000-8000-000000000000", creator_type: "user" };

export class Wire {
  constructor(
    private readonly workspaceId: string,
    private readonly settings: Settings,
  ) {}

  scorer(scorer: ScorerRecord): WireScorer {
    const { params, ...rest } = scorer.latest_version.config;
    const config = this.optional({ ...rest, params: params ? { ...UNSET_PARAMS, ...params } : null });
    const latest_version = { ...scorer.latest_version, config, ...this.creator(scorer) };
    return { ...scorer, kind: "llm_judge", latest_version };
  }

  summary(scorer: ScorerRecord): object {
    const { latest_version, ...rest } = scorer;
    return {
      ...rest,
      kind: "llm_judge",
      is_ootb: BUILT_IN_SCORERS.has(scorer.slug),
      ...this.creator(scorer),
    };
  }

  pipeline(pipeline: PipelineRecord): WirePipeline {
    const { configs, ...rest } = pipeline;
    const pipeline_configs = configs.map((config) => this.config(config, pipeline));
    const { configOrder } = this.settings.readings;
    if (configOrder === "reversed") pipeline_configs.reverse();
    if (configOrder === "by-slug") pipeline_configs.sort((a, b) => compareText(a.slug, b.slug));
    const selectors = this.optional(pipeline.selectors);
    return { ...rest, selectors, workspace_id: this.workspaceId, creator_id: CALLER_ID, pipeline_configs };
  }

  private config(
    { config, mapping, ...rest }: ConfigRecord,
    { enabled, selectors }: PipelineRecord,
  ): WireConfig {
    const mapped = this.settings.readings.nulls === "echoed" || Object.keys(mapping).length > 0;
    const definition = {
      model: config.model,
      prompt: config.prompt_template,
      result_spec: config.output_spec,
      ...UNSET_PARAMS,
      ...config.params,
      ...(mapped && { mapping }),
      use_cache: true as const,
    };
    return {
      ...this.optional({ ...rest, enabled, selectors, definition }),
      workspace_id: this.workspaceId,
      scope: "workspace",
      pipeline_kind: "judge-v1",
      deleted_at: null,
    };
  }

  private creator({ slug }: ScorerRecord): Creator {
    return BUILT_IN_SCORERS.has(slug)
      ? MISTRAL
      : { creator_id: CALLER_ID, creator_type: this.settings.principal };
  }

  /** For the parts whose nullable keys are all optional too. */
  private optional<T>(value: T): T {
    return this.settings.readings.nulls === "omitted" ? (withoutNulls(value) as T) : value;
  }
}
