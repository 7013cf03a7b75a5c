// A live eval runs copies of scorers, which may be held or stale, so a judge's config is found by the hash that
// its pin names.
import type { MistralApi } from "../../api/client";
import { ApiError } from "../../api/http/errors";
import type { Pin } from "../../model/live-eval/declaration";
import { runningJudges } from "../../model/live-eval/running";
import { cleanConfig, configHash } from "../../model/scorer/hash";
import type { ScorerConfig } from "../../model/scorer/requests";
import type { StackValues } from "./read/resource-values";

export class Configs {
  private readonly byHash = new Map<string, ScorerConfig>();
  private readonly reads = new Map<string, Promise<unknown>>();

  constructor(
    scorers: StackValues["scorers"],
    private readonly apis: MistralApi[],
  ) {
    for (const state of scorers.flatMap(({ before, after }) => [before, after])) {
      if (state?.config_hash) this.byHash.set(state.config_hash, cleanConfig(state));
    }
  }

  /** The plan holds nearly all. The rest are a live eval's own copy, or another stack's scorer. */
  async of(
    { config_hash: hash, scorer_slug: slug }: Partial<Pin>,
    liveEvalId?: string,
  ): Promise<ScorerConfig | null> {
    if (!hash) return null;
    if (!this.byHash.has(hash) && liveEvalId) {
      await this.read(liveEvalId, async (api) =>
        runningJudges(await api.liveEval(liveEvalId)).map(({ config }) => config),
      );
    }
    if (!this.byHash.has(hash) && slug)
      await this.read(slug, async (api) => [(await api.scorer(slug)).latest_version.config]);
    return this.byHash.get(hash) ?? null;
  }

  /** What cannot be read stays unknown. With several provider blocks, only one workspace has the object. */
  private read(key: string, configsIn: (api: MistralApi) => Promise<ScorerConfig[]>): Promise<unknown> {
    const readFrom = async (api: MistralApi): Promise<void> => {
      const configs = await configsIn(api).catch((error: Error) =>
        error instanceof ApiError ? [] : Promise.reject(error),
      );
      for (const config of configs) this.byHash.set(configHash(config), config);
    };
    if (!this.reads.has(key)) this.reads.set(key, Promise.all(this.apis.map(readFrom)));
    return this.reads.get(key)!;
  }
}
