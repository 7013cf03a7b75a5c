// The attributes of a live eval, as the engine stores them in state and prints them in a plan.
import { allow, BOOL, computed, computedOrNull, defaulted, list, NUMBER, object, optional } from "../schema";
import { required, STRING, STRINGS, workspace_id, type InputOf, type Schema, type StateOf } from "../schema";
import { REF } from "../scorer/declaration";
import type { Mapping, Sampling } from "./requests";

export const LIVE_EVAL_TYPE = "evalform_live_eval";

/**
 * The version in the observed ref of a scorer that is switched off. The engine does not tell a provider of
 * `ignore_changes`, but no code gives this version, so a definition that still has it is ignored.
 */
export const SWITCHED_OFF = 0;

const selector = {
  source_kind: defaulted(STRING, "`span`, which is the default and the only kind."),
  filter: optional(STRING, "A condition on raw span attributes. Left out, it matches every span."),
};

const definition = {
  scorer: required(REF, "The `ref` of a scorer resource or data source."),
  mapping: optional<Mapping>(
    { type: ["map", "string"] },
    "Variable to source: `transcript`, `input_messages`, `output_messages` or an attribute.",
  ),
  sampling: optional(
    object<Sampling>({
      type: required(STRING, "`probabilistic`, or `attribute_hash` for a stable cohort."),
      percentage: required(NUMBER, "The share, in percent."),
      attribute: optional(STRING, "The attribute to hash. Spans without it are never judged."),
    }),
    "The share of the selected spans that this scorer judges. Left out, all of them.",
  ),
  hold_version: optional(
    NUMBER,
    "Stay on this version while the scorer moves on. It must be the running or the latest one.",
  ),
};

const pin = {
  scorer_slug: computed(STRING, "The scorer."),
  scorer_version: computed(NUMBER, "The version that runs."),
  config_hash: computed(STRING, "The hash of the copy that runs."),
  evaluation_name: computed(STRING, "The name of its results, which dashboards need."),
};

const attributes = {
  name: required(STRING, "Unique in the workspace."),
  description: optional(STRING, "What the live eval is for."),
  selectors: required(list(selector), "A span is selected if any one of these matches."),
  definitions: required(list(definition), "The attached scorers."),
  enabled: optional(
    BOOL,
    "Left out: created enabled, and a pause made in Studio is left alone. Removing `false` resumes.",
  ),
  allow,
  id: computed(STRING, "The live eval's identifier in the API."),
  slug: computed(STRING, "The live eval's slug."),
  workspace_id,
  running: computed(BOOL, "Whether it is enabled in the workspace."),
  pins: computed(list(pin), "What runs, in the order of `definitions`."),
  switched_off: computedOrNull(
    STRINGS,
    "The slugs of scorers that were switched off one by one. Apply undoes it, unless `definitions` is ignored.",
  ),
  unmanaged: computedOrNull(
    STRINGS,
    "Configs and settings that no attribute here can hold. A write of their field drops them.",
  ),
};

export const liveEvalSchema: Schema<typeof attributes> = {
  description:
    "Runs scorers on the production spans that it selects. Deleting it is final and ends its result series. Imports by id or exact name.",
  attributes,
};

export type SelectorState = StateOf<typeof selector>;
export type DefinitionState = StateOf<typeof definition>;
export type Pin = StateOf<typeof pin>;
export type LiveEvalInput = InputOf<typeof attributes>;
export type LiveEvalState = StateOf<typeof attributes>;
