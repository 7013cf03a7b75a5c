// A scorer's state: as the workspace has it, and as a plan would leave it.
import { orNull, sentFor, unlessSent, withPriorText, withSpelling } from "../diff";
import { isKnown, UNKNOWN, type Draft, type Fields } from "../draft";
import type { Scorer } from "../responses";
import { normalText } from "../text";
import type { ScorerInput, ScorerState } from "./declaration";
import { diffScorer, scorerForm } from "./diff";
import { cleanConfig, configHash } from "./hash";
import { factsOf, refOf } from "./ref";
import type { ScorerConfig } from "./requests";

/** `stored` lends its spelling. */
export function observedScorer(scorer: Scorer, workspace: string | null, stored?: ScorerState): ScorerState {
  const ref = refOf(scorer);
  const { config, unmanaged } = scorer.latest_version;
  const observed: ScorerState = {
    params: null,
    ...cleanConfig(config),
    name: scorer.name,
    description: scorer.description || null,
    allow: stored?.allow ?? null,
    id: ref.slug,
    slug: ref.slug,
    workspace_id: workspace,
    version: ref.version,
    config_hash: ref.config_hash,
    variables: Object.keys(ref.variables),
    ref,
    unmanaged: orNull(unmanaged),
  };
  return withSpelling(scorerForm, observed, stored);
}

export function knownConfig({
  model,
  prompt_template,
  output_spec,
  params,
}: Fields<ScorerInput>): ScorerConfig | null {
  const config: Fields<ScorerConfig> = { model, prompt_template, output_spec, params };
  return isKnown<ScorerConfig>(config) ? config : null;
}

export function plannedScorer(
  input: Fields<ScorerInput>,
  prior: ScorerState | null,
  workspace: Draft<string>,
): Fields<ScorerState> {
  const newVersion = prior && sentFor(diffScorer(prior, { ...prior, ...input })).config;
  const version = newVersion === UNKNOWN ? UNKNOWN : (prior?.version ?? 1) + Number(newVersion === true);
  const config = knownConfig(input);
  const facts = config && factsOf(config);
  const slug = prior?.slug ?? UNKNOWN;
  const config_hash = config ? configHash(config) : UNKNOWN;
  const planned: Fields<ScorerState> = {
    ...input,
    id: slug,
    slug,
    workspace_id: prior ? prior.workspace_id : workspace,
    version,
    config_hash,
    variables: facts ? Object.keys(facts.variables) : UNKNOWN,
    ref: {
      slug,
      name: input.name === UNKNOWN ? UNKNOWN : normalText(input.name),
      version,
      config_hash,
      ...(facts ?? { output: UNKNOWN, variables: UNKNOWN, reads_conversation: UNKNOWN }),
    },
    unmanaged: unlessSent(newVersion, prior?.unmanaged),
  };
  return withPriorText(scorerForm, planned, prior);
}
