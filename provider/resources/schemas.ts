// The attributes that users see. The reference pages and the bindings are generated from them.
import type { Attribute, Attributes, Schema, ValueType } from "../protocol/schema";

function of(mode: Attribute["mode"]): (type: ValueType, description: string) => Attribute {
  return (type, description) => ({ mode, type, description });
}
const [required, optional, computed, defaulted] = [
  of("required"),
  of("optional"),
  of("computed"),
  of("defaulted"),
];

const STRINGS: ValueType = ["list", "string"];
const REF: ValueType = [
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
];

const allow = optional(STRINGS, "Codes of checks whose findings are accepted knowingly.");

function allComputed(attributes: Attributes): Attributes {
  const entries = Object.entries(attributes).map(([name, attribute]): [string, Attribute] => [
    name,
    {
      ...attribute,
      mode: "computed",
      ...("attributes" in attribute && { attributes: allComputed(attribute.attributes) }),
    },
  ]);
  return Object.fromEntries(entries);
}

export const providerSchema: Schema = {
  description: "Manages the scorers and live evals of one Mistral workspace.",
  attributes: {
    api_key: {
      ...optional("string", "The workspace's API key. Defaults to `MISTRAL_API_KEY`."),
      sensitive: true,
    },
    server_url: optional(
      "string",
      "Defaults to `MISTRAL_SERVER_URL`, else `https://api.mistral.ai`. Plain HTTP is for loopback only.",
    ),
  },
};

const scorerAttributes: Attributes = {
  name: required("string", "Starts with a letter. No other scorer of the workspace may have it."),
  description: optional("string", "What the scorer judges. Changing it makes no new version."),
  model: required("string", "The chat model that judges."),
  prompt_template: required("string", "The Jinja2 template of the one message that the judge gets."),
  output_spec: {
    mode: "required",
    nesting: "single",
    description: "What the judge must answer.",
    attributes: {
      type: required("string", "`numeric`, `categorical` or `boolean`."),
      min: optional("number", "The lowest score. For `numeric` alone."),
      max: optional("number", "The highest score. For `numeric` alone."),
      labels: optional(STRINGS, "The labels to choose from. For `categorical` alone."),
    },
  },
  params: {
    mode: "optional",
    nesting: "single",
    description: "Settings of the judge's chat completion.",
    attributes: {
      temperature: optional("number", "The sampling temperature."),
      top_p: optional("number", "The probability mass of nucleus sampling."),
      max_tokens: optional("number", "The most tokens in a reply."),
      random_seed: optional("number", "A seed for repeatable replies."),
    },
  },
  id: computed("string", "The same as `slug`."),
  slug: computed("string", "The scorer's identifier in the API."),
  version: computed("number", "The latest version."),
  config_hash: computed("string", "SHA-256 of the latest version's model, prompt, output and params."),
  variables: computed(STRINGS, "The prompt's variables, which a live eval maps."),
  ref: computed(REF, "What a live eval needs to attach this scorer. Pass it whole."),
};

export const scorerSchema: Schema = {
  description:
    "An LLM judge: a model, a prompt and an output. A change to these makes a new version. The API cannot delete a scorer, so removing one only forgets it. Imports by slug or exact name.",
  attributes: { ...scorerAttributes, allow },
};

export const scorerDataSchema: Schema = {
  description: "The latest version of a scorer that is managed elsewhere, or built in.",
  attributes: {
    ...allComputed(scorerAttributes),
    name: defaulted("string", "The scorer's exact name. Give this or `slug`."),
    slug: defaulted("string", "The scorer's identifier in the API. Give this or `name`."),
  },
};

export const liveEvalSchema: Schema = {
  description:
    "Runs scorers on the production spans that it selects. Deleting it is final and ends its result series. Imports by id or exact name.",
  attributes: {
    name: required("string", "Unique in the workspace."),
    description: optional("string", "What the live eval is for."),
    selectors: {
      mode: "required",
      nesting: "list",
      description: "A span is selected if any one of these matches.",
      attributes: {
        source_kind: defaulted("string", "`span`, which is the default and the only kind."),
        filter: optional("string", "A condition on raw span attributes. Left out, it matches every span."),
      },
    },
    definitions: {
      mode: "required",
      nesting: "list",
      description: "The attached scorers.",
      attributes: {
        scorer: required(REF, "The `ref` of a scorer resource or data source."),
        mapping: optional(
          ["map", "string"],
          "Variable to source: `transcript`, `input_messages`, `output_messages` or an attribute.",
        ),
        sampling: {
          mode: "optional",
          nesting: "single",
          description: "The share of the selected spans that this scorer judges. Left out, all of them.",
          attributes: {
            type: required("string", "`probabilistic`, or `attribute_hash` for a stable cohort."),
            percentage: required("number", "The share, in percent."),
            attribute: optional("string", "The attribute to hash. Spans without it are never judged."),
          },
        },
        hold_version: optional(
          "number",
          "Stay on this version while the scorer moves on. It must be the running or the latest one.",
        ),
      },
    },
    enabled: optional(
      "bool",
      "Left out: created enabled, and a pause made in Studio is left alone. Removing `false` resumes.",
    ),
    allow,
    id: computed("string", "The live eval's identifier in the API."),
    slug: computed("string", "The live eval's slug."),
    running: computed("bool", "Whether it is enabled in the workspace."),
    pins: {
      mode: "computed",
      nesting: "list",
      description: "What runs, in the order of `definitions`.",
      attributes: {
        scorer_slug: computed("string", "The scorer."),
        scorer_version: computed("number", "The version that runs."),
        config_hash: computed("string", "The hash of the copy that runs."),
        evaluation_name: computed("string", "The name of its results, which dashboards need."),
      },
    },
  },
};
