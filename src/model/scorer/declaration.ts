// The attributes of a scorer, as the engine stores them in state and prints them in a plan.
import type { ScorerConfig } from "./requests";

export const SCORER_TYPE = "evalform_scorer";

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
