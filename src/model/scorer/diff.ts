// The decision table of a scorer that exists: which fields a PATCH must carry.
import { isKnown, UNKNOWN, type Draft, type Fields } from "../draft";
import { cleanConfig, configHash } from "./hash";
import type { EditScorer, ScorerConfig } from "./requests";
import type { ScorerInput, ScorerState } from "./declaration";
import { normalText } from "../text";
import { textChange, type Change } from "../diff";

export interface ScorerDecision {
  name: Change;
  description: Change;
  /** A change here is a new version. */
  config: Change;
  version: Draft<number>;
}

type Observed = Pick<ScorerState, "name" | "description" | "version" | "config_hash">;

export function knownConfig({
  model,
  prompt_template,
  output_spec,
  params,
}: Fields<ScorerInput>): ScorerConfig | null {
  const config: Fields<ScorerConfig> = { model, prompt_template, output_spec, params };
  return isKnown<ScorerConfig>(config) ? config : null;
}

export function decideScorer(desired: Fields<ScorerInput>, observed: Observed): ScorerDecision {
  const config = knownConfig(desired);
  const changed = config ? configHash(config) !== observed.config_hash : UNKNOWN;
  return {
    name: textChange(desired.name, observed.name),
    description: textChange(desired.description, observed.description),
    config: changed,
    version: changed === UNKNOWN ? UNKNOWN : observed.version + Number(changed),
  };
}

/** Null when there is nothing to send. */
export function scorerPatch(desired: ScorerInput, observed: Observed): EditScorer | null {
  const { name, description, config } = decideScorer(desired, observed);
  if (!name && !description && !config) return null;
  return {
    ...(name && { name: normalText(desired.name) }),
    // The API may read null as "leave it", while "" clears it under every reading.
    ...(description && { description: desired.description ?? "" }),
    ...(config && { config: cleanConfig(desired) }),
  };
}
