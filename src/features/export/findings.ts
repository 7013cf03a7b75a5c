// Runs the provider's own checks on objects as the code will declare them.
import { checkModel } from "../../model/checks/access";
import { titleOf } from "../../model/checks/limits";
import { checkLiveEval } from "../../model/live-eval/checks";
import { checkScorer } from "../../model/scorer/checks";
import { configHash } from "../../model/scorer/hash";
import type { Problem } from "../../model/problem";
import { factsOf } from "../../model/scorer/ref";
import type { Model, Pipeline } from "../../model/responses";
import type { RunningJudge } from "../../model/live-eval/running";
import type { DefinitionState, LiveEvalInput } from "../../model/live-eval/declaration";
import type { ScorerInput, ScorerRef } from "../../model/scorer/declaration";
import { cleanText, normalText } from "../../model/text";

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
    promptOf: (hash) => judges.find(({ config }) => configHash(config) === hash)?.config.prompt_template,
  });
}
