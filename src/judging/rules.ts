// A live eval on both sides of a plan, as the traffic estimate and the preview need it.
import type { Mapping, Sampling } from "../model/live-eval/requests";
import type { ScorerConfig } from "../model/scorer/requests";

export interface JudgeRule {
  /** The same for one scorer in every live eval and on both sides. */
  id: string;
  name: string;
  version: number | null;
  /** Null while it, or the mapping, is not known. */
  config: ScorerConfig | null;
  mapping: Mapping;
  sampling: Sampling | null;
}

export interface Rule {
  running: boolean;
  /** ORed. An empty one selects every span. Each parses. */
  filters: string[];
  judges: JudgeRule[];
}

/** The side of a plan on which a live eval does not exist. */
export const ABSENT: Rule = { running: false, filters: [], judges: [] };

export interface LiveEvalIdentity {
  stack: string | null;
  address: string;
  name: string;
}

/** `before` is what runs now, `after` what the plan would run. Null is unknown. */
export interface LiveEvalRules extends LiveEvalIdentity {
  /** Whether the engine marks a part of it, or of one of its scorers, as not to be shown. */
  sensitive?: boolean;
  /** The codes of the checks that its code accepts knowingly. */
  allow?: string[] | null;
  before: Rule | null;
  after: Rule | null;
}
