// Turns a pipeline into a live eval's state.
import { configHash } from "../../../src/model/scorer/hash";
import { sameMapping, sameSampling, sameSelectors } from "../../../src/model/live-eval/normal";
import { factsOf } from "../../../src/model/scorer/ref";
import type { Pipeline } from "../../../src/model/responses";
import { runningJudges, type RunningJudge } from "../../../src/model/live-eval/running";
import type {
  DefinitionState,
  LiveEvalInput,
  LiveEvalState,
  Pin,
  SelectorState,
} from "../../../src/model/live-eval/declaration";
import type { ScorerFacts } from "../../../src/model/scorer/declaration";
import { compareText, sameText } from "../../../src/model/text";
import type { Stored } from "../../framework/resource";
import { keep } from "../spelling";

export interface Memory {
  /** Tells a deleted live eval from a key of another workspace. */
  workspace: string;
  /** By scorer slug, for the running copies that the ref in state does not describe: held or stale ones. */
  copies: Record<string, ScorerFacts>;
}

export type StoredLiveEval = Stored<LiveEvalState, Memory>;

/** Of the version that the live eval runs. */
export function runningFacts({ state, memory }: StoredLiveEval, slug: string): ScorerFacts | undefined {
  if (memory.copies && Object.hasOwn(memory.copies, slug)) return memory.copies[slug];
  const index = state.pins.findIndex((pin) => pin.scorer_slug === slug);
  const ref = state.definitions[index]?.scorer;
  return ref && ref.config_hash === state.pins[index]?.config_hash ? ref : undefined;
}

/** `factsAt` describes the copy behind a pin. It is asked only where the ref does not. */
export function withMemory(
  state: LiveEvalState,
  workspace: string | undefined,
  factsAt: (pin: Pin, index: number) => ScorerFacts | undefined,
): StoredLiveEval {
  const copies = state.pins.flatMap((pin, index): [string, ScorerFacts][] => {
    const facts =
      pin.config_hash === state.definitions[index]?.scorer.config_hash ? undefined : factsAt(pin, index);
    if (!facts) return [];
    return [
      [
        pin.scorer_slug,
        { output: facts.output, variables: facts.variables, reads_conversation: facts.reads_conversation },
      ],
    ];
  });
  return { state, memory: { workspace, ...(copies.length > 0 && { copies: Object.fromEntries(copies) }) } };
}

const factsOfCopy = (judge: RunningJudge): ScorerFacts => factsOf(judge.config, Object.keys(judge.mapping));

function pinOf({ scorerSlug, scorerVersion, config, evaluationName }: RunningJudge): Pin {
  return {
    scorer_slug: scorerSlug,
    scorer_version: scorerVersion,
    config_hash: configHash(config),
    evaluation_name: evaluationName,
  };
}

/** `stored` lends its order and spelling, and `names` those of the scorers that it does not attach. */
export function liveEvalState(
  pipeline: Pipeline,
  stored?: LiveEvalInput,
  names?: Map<string, string>,
): StoredLiveEval {
  const known = new Map(
    stored?.definitions.map((definition, index) => [definition.scorer.slug, { definition, index }]),
  );
  const rank = (judge: RunningJudge): number => known.get(judge.scorerSlug)?.index ?? known.size;
  const judges = runningJudges(pipeline).sort(
    (a, b) => rank(a) - rank(b) || compareText(a.evaluationName, b.evaluationName),
  );
  const pins = judges.map(pinOf);

  const definitions = judges.map((judge, index): DefinitionState => {
    const { scorerSlug: slug, scorerVersion: version, mapping, sampling } = judge;
    const before = known.get(slug)?.definition;
    return {
      scorer: before?.scorer ?? {
        slug,
        name: names?.get(slug) ?? slug,
        version,
        config_hash: pins[index]!.config_hash,
        ...factsOfCopy(judge),
      },
      mapping: keep(before?.mapping, Object.keys(mapping).length > 0 ? mapping : null, sameMapping),
      sampling: keep(before?.sampling, sampling, sameSampling),
      hold_version: before?.hold_version ?? null,
    };
  });
  const selectors: SelectorState[] = pipeline.selectors.map(({ source_kind, filter }) => ({
    source_kind,
    filter: filter?.trim() ? filter : null,
  }));

  const state: LiveEvalState = {
    name: keep(stored?.name, pipeline.name, sameText),
    description: keep(stored?.description, pipeline.description || null, sameText),
    selectors: keep(stored?.selectors, selectors, sameSelectors),
    definitions,
    enabled: stored?.enabled ?? null,
    allow: stored?.allow ?? null,
    id: pipeline.id,
    slug: pipeline.slug,
    running: pipeline.enabled,
    pins,
  };
  return withMemory(state, pipeline.workspace_id, (_, index) => factsOfCopy(judges[index]!));
}
