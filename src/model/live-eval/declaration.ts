// The attributes of a live eval, as the engine stores them in state and prints them in a plan.
import type { ScorerRef } from "../scorer/declaration";
import type { Mapping, Sampling } from "./requests";

export const LIVE_EVAL_TYPE = "evalform_live_eval";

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
