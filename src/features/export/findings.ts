// Runs the provider's own checks on objects as the code will declare them.
import { checkModel } from "../../model/checks/access";
import { titleOf } from "../../model/checks/limits";
import { checkLiveEval } from "../../model/live-eval/checks";
import { checkScorer } from "../../model/scorer/checks";
import { configHash } from "../../model/scorer/hash";
import type { Problem } from "../../model/problem";
import { factsOfCopy } from "../../model/live-eval/observed";
import type { Model } from "../../model/responses";
import type { RunningJudge } from "../../model/live-eval/running";
import type { LiveEvalInput } from "../../model/live-eval/declaration";
import type { ScorerInput } from "../../model/scorer/declaration";

export function scorerFindings(input: ScorerInput, models: Model[] | null): Problem[] {
  return [
    ...checkScorer(input),
    ...(models ? checkModel(titleOf("Scorer", input.name), input.model, models) : []),
  ];
}

/** A held attachment's mapping is judged by the copy that runs, and not by the scorer's latest version. */
export function liveEvalFindings(input: LiveEvalInput, judges: RunningJudge[]): Problem[] {
  return checkLiveEval(input, {
    heldFacts(slug) {
      const judge = judges.find(({ scorerSlug }) => scorerSlug === slug);
      return judge && factsOfCopy(judge);
    },
    promptOf: (hash) => judges.find(({ config }) => configHash(config) === hash)?.config.prompt_template,
  });
}
