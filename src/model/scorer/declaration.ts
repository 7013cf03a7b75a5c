// The attributes of a scorer, as the engine stores them in state and prints them in a plan.
import {
  allow,
  computed,
  computedOrNull,
  NUMBER,
  object,
  optional,
  required,
  STRING,
  STRINGS,
  workspace_id,
} from "../schema";
import type { InputOf, Schema, Shape, StateOf } from "../schema";
import type { OutputSpec, Params } from "./requests";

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

export const REF: Shape<ScorerRef> = {
  type: [
    "object",
    {
      slug: "string",
      name: "string",
      version: "number",
      config_hash: "string",
      output: "string",
      variables: ["map", "string"],
      reads_conversation: "bool",
    },
  ],
};

const attributes = {
  name: required(STRING, "Starts with a letter. No other scorer of the workspace may have it."),
  description: optional(STRING, "What the scorer judges. Changing it makes no new version."),
  model: required(STRING, "The chat model that judges."),
  prompt_template: required(STRING, "The Jinja2 template of the one message that the judge gets."),
  output_spec: required(
    object<OutputSpec>({
      type: required(STRING, "`numeric`, `categorical` or `boolean`."),
      min: optional(NUMBER, "The lowest score. For `numeric` alone."),
      max: optional(NUMBER, "The highest score. For `numeric` alone."),
      labels: optional(STRINGS, "The labels to choose from. For `categorical` alone."),
    }),
    "What the judge must answer.",
  ),
  params: optional(
    object<Params>({
      temperature: optional(NUMBER, "The sampling temperature."),
      top_p: optional(NUMBER, "The probability mass of nucleus sampling."),
      max_tokens: optional(NUMBER, "The most tokens in a reply."),
      random_seed: optional(NUMBER, "A seed for repeatable replies."),
    }),
    "Settings of the judge's chat completion.",
  ),
  allow,
  id: computed(STRING, "The same as `slug`."),
  slug: computed(STRING, "The scorer's identifier in the API."),
  workspace_id,
  version: computed(NUMBER, "The latest version."),
  config_hash: computed(STRING, "SHA-256 of the latest version's model, prompt, output and params."),
  variables: computed(STRINGS, "The prompt's variables, which a live eval maps."),
  ref: computed(REF, "What a live eval needs to attach this scorer. Pass it whole."),
  unmanaged: computedOrNull(STRINGS, "Settings that no attribute here can hold. A new version drops them."),
};

export const scorerSchema: Schema<typeof attributes> = {
  description:
    "An LLM judge: a model, a prompt and an output. A change to these makes a new version. The API cannot delete a scorer, so removing one only forgets it. Imports by slug or exact name.",
  attributes,
};

export type ScorerInput = InputOf<typeof attributes>;
export type ScorerState = StateOf<typeof attributes>;
