// Runs the provider's own checks on objects as the code will declare them.
import { checkModel } from "../domain/checks/access";
import { titleOf } from "../domain/checks/limits";
import { checkLiveEval } from "../domain/checks/live-eval";
import { checkScorer } from "../domain/checks/scorer";
import { configHash } from "../domain/hash";
import type { Problem } from "../domain/problem";
import { factsOf } from "../domain/ref";
import type { Model, Pipeline } from "../domain/responses";
import type { RunningJudge } from "../domain/running";
import type { DefinitionState, LiveEvalInput, ScorerInput, ScorerRef } from "../domain/state";
import { cleanText, normalText } from "../domain/text";

/** The description as code would give it. */
export function descriptionOf({ description }: { description?: string | null }): string | null {
  return normalText(description) ? cleanText(description ?? "") : null;
}

export function scorerFindings(input: ScorerInput, models: Model[] | null): Problem[] {
  return [
    ...checkScorer(input),
    ...(models ? checkModel(titleOf("Scorer", input.name), input.model, models) : []),
  ];
}

export function definitionOf(judge: RunningJudge, latest: ScorerRef): DefinitionState {
  const mapping = Object.entries(judge.mapping).map((entry) => entry.map(normalText));
  return {
    scorer: latest,
    mapping: mapping.length > 0 ? Object.fromEntries(mapping) : null,
    sampling: judge.sampling,
    // A later version with the same config moves nothing, so it needs no hold.
    hold_version: configHash(judge.config) === latest.config_hash ? null : judge.scorerVersion,
  };
}

export function liveEvalInput(pipeline: Pipeline, definitions: DefinitionState[]): LiveEvalInput {
  return {
    name: normalText(pipeline.name),
    description: descriptionOf(pipeline),
    selectors: pipeline.selectors.map(({ source_kind, filter }) => ({
      source_kind,
      filter: normalText(filter) || null,
    })),
    definitions,
    // Left out while it runs, so that a later pause in Studio is left alone.
    enabled: pipeline.enabled ? null : false,
    allow: null,
  };
}

/** A held attachment's mapping is judged by the copy that runs, and not by the scorer's latest version. */
export function liveEvalFindings(input: LiveEvalInput, judges: RunningJudge[]): Problem[] {
  return checkLiveEval(input, {
    heldFacts(slug) {
      const judge = judges.find(({ scorerSlug }) => scorerSlug === slug);
      return judge && factsOf(judge.config, Object.keys(judge.mapping));
    },
  });
}
