// A workspace as years of clicking in Studio would leave it. Synthetic.
import type { Workspace } from "../../../src/workspace";
import { CONFIG } from "../../support/hcl";

/** What HCL and cdktf would take for their own syntax. */
export const AWKWARD_PROMPT =
  'Refund ${{ amount }} or ${1+1}, $${x}, "quoted" \\n `tick`\n{% if pct %}{{ pct }}%{% endif %} %%{y}\n{{ transcript }}\n\n';

const NAMES = [
  "Tone",
  "Tone",
  "tone",
  "Tone 2",
  "class",
  "Default",
  "mistral",
  "Qualité des réponses",
  "日本語の評価",
  'Say "hi" \\ ${var.x} %{ if y } $${z} $',
  "a/../../b\nsecond line \u001b[31m\u202e\b",
  "Toxicity",
  `L${"o".repeat(190)}ng`,
];

const PROMPTS = [
  AWKWARD_PROMPT,
  "\ufeffWindows\r\nlines, e\u0301 {{ transcript }}\r\n",
  "Grade {outputs}. Policy: {{ policy }} {{ for }} {{ été }} {{ transcript }}",
  "{{ gen_ai.request.model }} {{ product-name }} {{ range }} {{ attr('duration_ns') }}",
  "A zero \0 byte, ${x} {{ transcript }}",
  "  No conversation.  ",
  "Rate: {{ transcript }}",
];

const FILTERS = [
  ["service.name = 'bot'"],
  [null],
  ["has(tags, 'x') ADN duration_ns > 5", "service_name = 'a'"],
  ["app.note = '${x} %{y} \"q\"'\nAND a = 1", null, null],
];

const OUTPUTS = [
  { type: "boolean" },
  { type: "numeric", min: -1.5, max: 1e21 },
  { type: "categorical", labels: ["good", "${bad}", ' padded "label"'] },
];
const PARAMS = [
  null,
  {},
  { temperature: 1 - 0.99, top_p: 1e-7, max_tokens: 0, random_seed: Number.MAX_SAFE_INTEGER },
];
const SAMPLINGS = [
  null,
  { type: "probabilistic", percentage: 100 / 3 },
  { type: "attribute_hash", attribute: "user.id", percentage: 10 },
  { type: "attribute_hash", attribute: "trace_id", percentage: 0.5 },
];
const MODELS = [...Array(9).fill(CONFIG.model), "open-mistral-7b", "retired-model"];
const DESCRIPTIONS = [null, "", "Two\r\nlines */ ${a}", "  padded  ", "😀"];

const cycle = (choices, index) => choices[index % choices.length];

export function fillUntidily({ studio }: Workspace, scorerCount: number, liveEvalCount: number): void {
  const scorers = Array.from({ length: scorerCount }, (_, index) =>
    studio.createScorer({
      name: cycle(NAMES, index),
      description: cycle(DESCRIPTIONS, index),
      config: {
        model: cycle(MODELS, index),
        prompt_template: cycle(PROMPTS, index),
        output_spec: cycle(OUTPUTS, index),
        params: cycle(PARAMS, index >> 1),
      },
    }),
  );
  for (let index = 0; index < liveEvalCount; index++) {
    const attached = [cycle(scorers, index), cycle(scorers, index + 1)];
    const definitions = attached.map(({ slug, latest_version: { variables } }, place) => ({
      slug,
      mapping: Object.fromEntries(
        variables
          .toSorted()
          .slice(index % 2)
          .map((name) => [name, `app.\${${name}}`]),
      ),
      sampling: cycle(SAMPLINGS, (index >> 1) + place),
    }));
    studio.createLiveEval({
      name: index === 0 ? "7 days" : `${cycle(NAMES, index).slice(0, 190)}${"!".repeat(index % 3)} ${index}`,
      description: cycle(DESCRIPTIONS, index),
      enabled: index % 7 !== 3,
      selectors: cycle(FILTERS, index).map((filter) => ({ source_kind: "span", filter })),
      definitions: index % 5 === 0 ? [...definitions, { slug: "toxicity-0b000001" }] : definitions,
    });
  }
  // Stale pins, whose mappings fit only the version that runs. Every other one is then edited back.
  for (const [index, { slug, latest_version }] of scorers.filter((_, index) => index % 6 === 2).entries()) {
    studio.editScorer(slug, { config: { ...CONFIG, prompt_template: "{{ renamed }} {{ transcript }}" } });
    if (index % 2 === 1) studio.editScorer(slug, { config: latest_version.config });
  }
}
