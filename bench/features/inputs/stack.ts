// A synthetic stack as data: unlike names, and prompts of 0.3 to 10 KB in the styles that people write.
import type { OutputSpec } from "../../../src/model/scorer/requests";
import type { Workspace } from "../../../src/workspace";
import { times, type Random } from "./random";

export const WORKSPACE = { id: "7b1f0c52-3d0e-4a57-9c1b-6a2f8e4d9b30", name: "Production" };
export const MAPPING = { policy: "app.policy" };

export interface ScorerData {
  id: string;
  name: string;
  model: string;
  prompt: string;
  output: OutputSpec;
}

export interface LiveEvalData {
  id: string;
  name: string;
  service: string;
  filter: string;
  percentage: number;
  /** Their ids. */
  scorers: string[];
}

export interface Stack {
  scorers: ScorerData[];
  liveEvals: LiveEvalData[];
  /** Whether the scorers, or the live evals, are another state's, and are read by name. */
  reads?: "scorers" | "liveEvals";
}

function promptOf(random: Random): string {
  const line = (): string => random.sentence();
  const sections = [
    () => random.paragraph(),
    () =>
      `## ${random.name()}\n${times(random.skewed(2, 9), () => `- **${random.name()}**: ${line()}`).join("\n")}`,
    () => times(5, (index) => `Score ${index + 1}: ${line()}`).join("\n"),
    () => `\`\`\`json\n${JSON.stringify({ reason: line(), details: { steps: [1, 2] } }, null, 2)}\n\`\`\``,
    () => `<example>\nUser: ${line()}\nAssistant: ${line()}\n</example>`,
    () => `{% if attr("app.tier") == "pro" %}${line()}{% else %}${line()}{% endif %}`,
    () => `Route: {{ attr("app.route") | default("none") | lower | truncate(${20 + random.below(60)}) }}`,
    () => `{% set limit = ${random.below(900)} %}{% if transcript | length > limit %}${line()}{% endif %}`,
    () => `{# ${line()} #}`,
  ];
  const policy = random.pick(["policy", "policy | trim", "policy | replace('\\n', ' ') | indent(2)"]);
  const body = times(random.skewed(2, 40), () => random.pick(sections)());
  return `${[line(), `Policy: {{ ${policy} }}`, ...body, "{{ transcript }}"].join("\n\n")}\n`;
}

const titled = (random: Random, id: string): string =>
  `${id[0]!.toUpperCase()}${id.slice(1)} ${random.name()}`;

export function scorerOf(random: Random): ScorerData {
  const id = random.name();
  const output = random.pick<OutputSpec>([
    { type: "numeric", min: 1, max: random.pick([5, 10]) },
    { type: "categorical", labels: times(random.skewed(2, 8), () => random.name()) },
    { type: "boolean" },
  ]);
  const model = random.pick(["mistral-small-latest", "mistral-medium-latest"]);
  return { id, name: titled(random, id), model, prompt: promptOf(random), output };
}

export function liveEvalOf(random: Random, scorers: ScorerData[]): LiveEvalData {
  const [id, service] = [random.name(), random.name()];
  const more = random.pick([
    "",
    " AND gen_ai.operation.name = 'chat'",
    " AND app.tier IN ('free', 'pro') AND user.id EXISTS",
    ` AND (gen_ai.usage.output_tokens > ${random.below(50)} OR app.route LIKE '/v1/%')`,
    " AND app.route REGEXP '^/v[12]/'",
  ]);
  const [filter, percentage] = [`service.name = '${service}'${more}`, random.pick([5, 25, 100])];
  return { id, name: titled(random, id), service, filter, percentage, scorers: scorers.map((it) => it.id) };
}

/** Two scorers to each live eval. */
export function stackOf(random: Random, resources: number): Stack {
  const pairs = times(resources / 3, () => times(2, () => scorerOf(random)));
  return { scorers: pairs.flat(), liveEvals: pairs.map((pair) => liveEvalOf(random, pair)) };
}

/** With a line more in the first `count` prompts. */
export function edited(stack: Stack, line: string, count = Infinity): Stack {
  const scorers = stack.scorers.map((it, at) =>
    at < count ? { ...it, prompt: `${it.prompt}${line}\n` } : it,
  );
  return { ...stack, scorers };
}

/** As if by hand. What the workspace has under one of its names is brought up to date. */
export function putInStudio({ studio }: Workspace, { scorers, liveEvals }: Stack): void {
  const slugs = new Map(studio.scorers().map(({ name, slug }) => [name, slug]));
  const ids = new Map(studio.liveEvals().map(({ name, id }) => [name, id]));
  const slugOf = new Map<string, string>();
  for (const { id, name, model, prompt, output } of scorers) {
    const [slug, config] = [slugs.get(name), { model, prompt_template: prompt, output_spec: output }];
    slugOf.set(id, (slug ? studio.editScorer(slug, { config }) : studio.createScorer({ name, config })).slug);
  }
  for (const { name, filter, percentage, scorers } of liveEvals) {
    const sampling = { type: "probabilistic", percentage } as const;
    const definitions = scorers.map((id) => ({ slug: slugOf.get(id)!, mapping: MAPPING, sampling }));
    if (ids.has(name)) studio.updateLiveEval(ids.get(name)!, { definitions });
    else studio.createLiveEval({ name, selectors: [{ source_kind: "span", filter }], definitions });
  }
}
