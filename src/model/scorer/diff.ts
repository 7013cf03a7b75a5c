// A scorer's normal form, and the request that makes it so.
import {
  asText,
  diff,
  fact,
  NO_FACTS,
  normalForm,
  unmanagedFacts,
  type Difference,
  type Form,
} from "../diff";
import { UNKNOWN, type Fields } from "../draft";
import { normalText } from "../text";
import { scorerSchema, type ScorerInput, type ScorerState } from "./declaration";
import { cleanConfig, cleanOutput } from "./hash";
import type { CreateScorer, OutputSpec, Params, ScorerConfig } from "./requests";
import { scaleText } from "./scale";

/** The facts with this field differ exactly when the config's hash does, which makes a new version. */
const CONFIG = { sentAs: ["config"] };
const PARAMS = Object.keys((scorerSchema.attributes.params as { attributes: object }).attributes);

export const scorerForm: Form<ScorerState> = {
  name: (name) => [fact("name", name, asText, { sentAs: ["name"] })],
  description: (text) => [fact("description", text, asText, { sentAs: ["description"] })],
  model: (model) => [fact<string>("model", model, (it) => ({ text: it.normalize("NFC") }), CONFIG)],
  output_spec: (spec) => [
    fact<OutputSpec>("output", spec, (it) => ({ text: scaleText(cleanOutput(it)) }), CONFIG),
  ],
  params: (params) =>
    PARAMS.map((key) =>
      fact(key, params === UNKNOWN ? params : params?.[key as keyof Params], asText, {
        ...CONFIG,
        path: [key],
      }),
    ),
  prompt_template: (prompt) => [fact("prompt", prompt, asText, { ...CONFIG, kind: "prompt" })],
  version: (version) => [
    fact<number>("version", version, (it) => ({ text: `v${it}` }), { kind: "version", sentAs: [] }),
  ],
  unmanaged: unmanagedFacts,
  allow: NO_FACTS,
  id: NO_FACTS,
  slug: NO_FACTS,
  workspace_id: NO_FACTS,
  config_hash: NO_FACTS,
  variables: NO_FACTS,
  ref: NO_FACTS,
};

export function diffScorer(prior: ScorerState | null, planned: Fields<ScorerState>): Difference[] {
  return diff(normalForm(scorerForm, prior), normalForm(scorerForm, planned));
}

/** Between two versions, or a version and a live eval's copy. */
export function diffConfigs(before: ScorerConfig, after: ScorerConfig): Difference[] {
  return diffScorer(before as ScorerState, after as ScorerState);
}

export function scorerBody(planned: ScorerInput): Required<CreateScorer> {
  return {
    name: normalText(planned.name),
    // The API may read null as "leave it", while "" clears it under every reading.
    description: planned.description ?? "",
    kind: "llm_judge",
    config: cleanConfig(planned),
  };
}
