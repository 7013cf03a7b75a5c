// Blocks of HCL, and the same objects as Studio would make them. Attribute values are HCL expressions.
import type { ScorerConfig } from "../../src/model/scorer/requests";
import type { Workspace } from "../../src/workspace";

type Attributes = Record<string, string | number | boolean | undefined>;

export const CONFIG: ScorerConfig = {
  model: "mistral-small-latest",
  prompt_template: "Rate: {{ transcript }}",
  output_spec: { type: "boolean" },
};
export const FILTER = "service.name = 'bot'";

export function text(value: string): string {
  return JSON.stringify(value).replace(/([$%])\{/g, "$1$1{");
}

function body(attributes: Attributes): string {
  const lines = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : `${key} = ${value}`,
  );
  return `{\n${lines.join("\n")}\n}`;
}

/** Named like its address, with CONFIG. */
export function scorer(name: string, attributes: Attributes = {}): string {
  return `resource "evalform_scorer" "${name}" ${body({
    name: text(name),
    model: text(CONFIG.model),
    prompt_template: text(CONFIG.prompt_template),
    output_spec: '{ type = "boolean" }',
    ...attributes,
  })}`;
}

export function prompted(name: string, prompt: string, attributes: Attributes = {}): string {
  return scorer(name, { prompt_template: text(prompt), ...attributes });
}

export function dataScorer(name: string, attributes: Attributes = { name: text(name) }): string {
  return `data "evalform_scorer" "${name}" ${body(attributes)}`;
}

/** One definition. `data.x` names a data source. */
export function attach(name: string, attributes: Attributes = {}): string {
  return body({ scorer: `${name.replace(/^(data\.)?/, "$1evalform_scorer.")}.ref`, ...attributes });
}

export function selectors(...filters: string[]): string {
  return `[${filters.map((filter) => `{ filter = ${text(filter)} }`).join(", ")}]`;
}

export function sampled(percentage: number | string): Attributes {
  return { sampling: `{ type = "probabilistic", percentage = ${percentage} }` };
}

/** Named like its address, with FILTER. */
export function liveEval(name: string, definitions: string[], attributes: Attributes = {}): string {
  return `resource "evalform_live_eval" "${name}" ${body({
    name: text(name),
    selectors: selectors(FILTER),
    definitions: `[${definitions.join(", ")}]`,
    ...attributes,
  })}`;
}

export function importing(address: string, id: string): string {
  return `import ${body({ to: address, id: text(id) })}`;
}

export function studioScorer(
  { studio }: Workspace,
  name: string,
  config: Partial<ScorerConfig> = {},
): string {
  return studio.createScorer({ name, kind: "llm_judge", config: { ...CONFIG, ...config } }).slug;
}

export function studioEdit({ studio }: Workspace, slug: string, prompt: string): void {
  studio.editScorer(slug, { config: { ...CONFIG, prompt_template: prompt } });
}

export function studioLiveEval({ studio }: Workspace, name: string, ...slugs: string[]): string {
  const definitions = slugs.map((slug) => ({ slug }));
  return studio.createLiveEval({ name, selectors: [{ source_kind: "span", filter: FILTER }], definitions })
    .id;
}

/** Scorer slug to the version that the live eval runs. */
export function runningVersions({ studio }: Workspace, name: string) {
  const configs = studio.liveEvals().find((it) => it.name === name)!.pipeline_configs;
  return Object.fromEntries(configs.map((config) => [config.scorer_slug, config.scorer_version]));
}
