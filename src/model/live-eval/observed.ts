// A live eval's state, as the workspace has it. `ignore_changes` keeps whatever this says, so it must be true.
import { orNull, withSpelling } from "../diff";
import type { Pipeline } from "../responses";
import type { ScorerFacts } from "../scorer/declaration";
import { configHash } from "../scorer/hash";
import { factsOf } from "../scorer/ref";
import { compareText } from "../text";
import { SWITCHED_OFF, type DefinitionState, type LiveEvalState, type Pin } from "./declaration";
import { definitionForm, liveEvalForm } from "./diff";
import { attachedIn, type Attached } from "./pins";
import { otherConfigs, runningJudges, type RunningJudge } from "./running";

export function factsOfCopy({ config, mapping }: RunningJudge): ScorerFacts {
  return factsOf(config, Object.keys(mapping));
}

function observedAttachment(judge: RunningJudge, name: string, stored?: Attached): Attached {
  const { scorerSlug: slug, scorerVersion: version, mapping, sampling } = judge;
  const config_hash = configHash(judge.config);
  const before = stored?.definition;
  const kept = stored?.pin.config_hash === config_hash;
  const ref =
    kept && before!.scorer.version !== SWITCHED_OFF
      ? before!.scorer
      : { slug, name, version, config_hash, ...factsOfCopy(judge) };
  const definition: DefinitionState = {
    scorer: judge.switchedOff ? { ...ref, version: SWITCHED_OFF } : ref,
    mapping: Object.keys(mapping).length > 0 ? mapping : null,
    sampling,
    hold_version: before?.hold_version == null ? null : kept ? before.hold_version : version,
  };
  const pin: Pin = {
    scorer_slug: slug,
    scorer_version: version,
    config_hash,
    evaluation_name: judge.evaluationName,
  };
  return { definition: withSpelling(definitionForm, definition, before), pin };
}

/** `stored` lends its order and spelling, and `names` those of the scorers that it does not attach, by slug. */
export function observedLiveEval(
  pipeline: Pipeline,
  stored: LiveEvalState | null = null,
  names?: Map<string, string>,
): LiveEvalState {
  const attached = attachedIn(stored);
  const places = new Map([...attached.keys()].map((slug, place) => [slug, place]));
  // A second copy of a scorer goes last, with the scorers that are new.
  const isFirst = (it: RunningJudge): boolean =>
    attached.get(it.scorerSlug)?.pin.evaluation_name === it.evaluationName;
  const judges = runningJudges(pipeline).sort(
    (a, b) => Number(isFirst(b)) - Number(isFirst(a)) || compareText(a.evaluationName, b.evaluationName),
  );
  const ranked = judges
    .map((judge) => {
      const rank = places.get(judge.scorerSlug) ?? attached.size;
      places.delete(judge.scorerSlug);
      return { judge, rank };
    })
    .sort((a, b) => a.rank - b.rank);
  const attachments = ranked.map(({ judge }) => {
    const before = attached.get(judge.scorerSlug);
    const name = before?.definition.scorer.name ?? names?.get(judge.scorerSlug) ?? judge.scorerSlug;
    return observedAttachment(judge, name, before);
  });

  const parts = {
    definitions: attachments.map((it) => it.definition),
    pins: attachments.map((it) => it.pin),
  };
  const observed: LiveEvalState = {
    name: pipeline.name,
    description: pipeline.description || null,
    selectors: pipeline.selectors.map(({ source_kind, filter }) => ({
      source_kind,
      filter: filter?.trim() ? filter : null,
    })),
    enabled: stored?.enabled == null ? null : pipeline.enabled,
    allow: stored?.allow ?? null,
    id: pipeline.id,
    slug: pipeline.slug,
    workspace_id: pipeline.workspace_id,
    running: pipeline.enabled,
    switched_off: orNull(judges.flatMap((it) => (it.switchedOff ? it.scorerSlug : [])).sort()),
    unmanaged: orNull([...otherConfigs(pipeline), ...(pipeline.unmanaged ?? [])]),
    ...parts,
  };
  return withSpelling(liveEvalForm, observed, stored, (name) => !(name in parts));
}
