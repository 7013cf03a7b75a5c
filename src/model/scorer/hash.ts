// One hash for the desired config, a scorer's latest version and the copy that a live eval runs.
import { digestOf } from "../digest";
import { withoutNulls } from "../nulls";
import type { OutputSpec, ScorerConfig } from "./requests";
import { cleanText, normalText } from "../text";

export function cleanOutput(spec: OutputSpec): OutputSpec {
  return spec.type === "categorical"
    ? { ...spec, labels: spec.labels.map((it) => it.normalize("NFC")) }
    : spec;
}

/** The config as we send it: nothing null, no empty `params`, the prompt free of its editor's marks. */
export function cleanConfig({ model, prompt_template, output_spec, params }: ScorerConfig): ScorerConfig {
  return withoutNulls({
    model: model.normalize("NFC"),
    prompt_template: cleanText(prompt_template),
    output_spec: cleanOutput(output_spec),
    params: Object.values(params ?? {}).some((value) => value != null) ? params : null,
  }) as ScorerConfig;
}

export function configHash(config: ScorerConfig): string {
  return digestOf({ ...cleanConfig(config), prompt_template: normalText(config.prompt_template) });
}
