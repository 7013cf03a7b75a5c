// The attributes of our resources, as the engine stores them in state and prints them in a plan.
import type { Mapping, Sampling } from "./live-eval";
import type { ScorerConfig } from "./scorer";

export const SCORER_TYPE = "evalform_scorer";
export const LIVE_EVAL_TYPE = "evalform_live_eval";

/** What the checks need to know of a scorer version. */
export interface ScorerFacts {
  /** The scale in words, such as `numeric 1 to 5`. */
  output: string;
  /**
   * How the prompt uses each variable: `required`, `optional` (every use is guarded), or the dotted
   * path that it starts, such as `gen_ai.request.model`.
   */
  variables: Record<string, string>;
  /** Whether the prompt reads the conversation without any mapping. */
  reads_conversation: boolean;
}

/** All that a live eval must know of one scorer version at plan time. Every byte is stored per attachment. */
export interface ScorerRef extends ScorerFacts {
  slug: string;
  name: string;
  version: number;
  config_hash: string;
}

/** The `config_hash` in the ref of a data source that was not read, because the provider is offline. */
export const UNREAD = "unread";

export interface ScorerInput extends ScorerConfig {
  name: string;
  description: string | null;
  allow: string[] | null;
}

export interface ScorerState extends ScorerInput {
  id: string;
  slug: string;
  version: number;
  config_hash: string;
  variables: string[];
  ref: ScorerRef;
}

export interface SelectorState {
  source_kind: string | null;
  filter: string | null;
}

export interface DefinitionState {
  scorer: ScorerRef;
  mapping: Mapping | null;
  sampling: Sampling | null;
  hold_version: number | null;
}

export interface Pin {
  scorer_slug: string;
  scorer_version: number;
  config_hash: string;
  evaluation_name: string;
}

export interface LiveEvalInput {
  name: string;
  description: string | null;
  selectors: SelectorState[];
  definitions: DefinitionState[];
  enabled: boolean | null;
  allow: string[] | null;
}

export interface LiveEvalState extends LiveEvalInput {
  id: string;
  slug: string;
  running: boolean;
  /** In the order of `definitions`. */
  pins: Pin[];
}
