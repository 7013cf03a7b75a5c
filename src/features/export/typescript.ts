// An inventory as one TypeScript module, whose function adds everything to a stack.
import type { Sampling } from "../../model/live-eval/requests";
import type { OutputSpec } from "../../model/scorer/requests";
import {
  Code,
  IMPORTS_NOTE,
  indent,
  layOut,
  layOutBlock,
  paragraphs,
  quote,
  REFERENCES_NOTE,
  type Data,
  type Members,
  type Syntax,
} from "./layout";
import {
  allowOf,
  type ExportedAttachment,
  type ExportedLiveEval,
  type ExportedScorer,
  type Inventory,
  type Resource,
} from "./model";

const TYPESCRIPT: Syntax = {
  text: quote,
  key: (name) => (/^[a-z_]\w*$/i.test(name) ? name : quote(name)),
  assign: ": ",
  members: (entries) => entries.map(([key, value]) => `${key}: ${value},`),
};

function camelCase(label: string): string {
  return label.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

function camelCased(members: Members): Members {
  return Object.fromEntries(Object.entries(members).map(([key, value]) => [camelCase(key), value]));
}

// The endings keep a name such as "class" from being a keyword.
const scorerVariable = (label: string): string => `${camelCase(label)}Scorer`;
const variableOf = ({ kind, label }: Resource): string =>
  kind === "Scorer" ? scorerVariable(label) : `${camelCase(label)}Eval`;

function call(name: string, ...args: Data[]): Code {
  return new Code(`${name}(${args.map((arg) => layOut(arg, TYPESCRIPT)).join(", ")})`);
}

function outputOf(spec: OutputSpec): Code {
  if (spec.type === "numeric") return call("Output.numeric", spec.min, spec.max);
  return spec.type === "categorical" ? call("Output.categorical", spec.labels) : call("Output.boolean");
}

function samplingOf(sampling: Sampling): Code {
  return sampling.type === "probabilistic"
    ? call("Sampling.probabilistic", sampling.percentage)
    : call("Sampling.attributeHash", sampling.attribute, sampling.percentage);
}

function declaration(construct: string, resource: Resource, members: Members): string {
  const { label, name, plain } = resource;
  const props = layOutBlock({ name, ...camelCased(plain), ...members, allow: allowOf(resource) }, TYPESCRIPT);
  return `const ${variableOf(resource)} = new ${construct}(stack, "${label}", ${props});`;
}

function declareScorer(scorer: ExportedScorer): string {
  const { model, prompt_template, output_spec, params } = scorer.config;
  return declaration("Scorer", scorer, {
    model,
    prompt: scorer.promptFile ? call("Prompt.fromFile", scorer.promptFile) : prompt_template,
    output: outputOf(output_spec),
    params: params && camelCased(params),
  });
}

function attachmentOf({ scorer: { label }, mapping, sampling, hold }: ExportedAttachment): Data {
  const scorer = new Code(scorerVariable(label));
  if (!mapping && !sampling && !hold) return scorer;
  return { scorer, mapping, sampling: sampling && samplingOf(sampling), holdVersion: hold?.version };
}

function declareLiveEval(liveEval: ExportedLiveEval): string {
  const { filters } = liveEval;
  return declaration("LiveEval", liveEval, {
    enabled: liveEval.isPaused ? false : null,
    filter: filters.length === 1 ? filters[0] : filters.map((filter) => filter ?? new Code("undefined")),
    scorers: liveEval.attachments.map(attachmentOf),
  });
}

export interface ModuleSettings {
  functionName: string;
  /** The packages that give `TerraformStack` and our constructs. */
  framework: string;
  entryPoint: string;
}

export function typeScriptModule(
  { scorers, references, liveEvals }: Inventory,
  module: ModuleSettings,
): string {
  const needed = {
    LiveEval: liveEvals.length > 0,
    Output: scorers.length > 0,
    Prompt: scorers.some(({ promptFile }) => promptFile),
    Sampling: liveEvals.some(({ attachments }) => attachments.some(({ sampling }) => sampling)),
    Scorer: true,
  };
  const names = Object.entries(needed).flatMap(([name, isNeeded]) => (isNeeded ? [name] : []));
  const imports = [...scorers, ...liveEvals].map(
    (resource) => `${variableOf(resource)}.importFrom(${quote(resource.id)});`,
  );
  const body = paragraphs([
    ...references.map(({ label, slug, reach }) =>
      reach
        ? `const ${scorerVariable(label)} = ${reach} as Scorer;`
        : `// ${REFERENCES_NOTE}\nconst ${scorerVariable(label)} = Scorer.fromSlug(stack, "${label}", ${quote(slug)});`,
    ),
    ...scorers.map(declareScorer),
    ...liveEvals.map(declareLiveEval),
    [`// ${IMPORTS_NOTE}`, ...imports].join("\n"),
  ]);
  return paragraphs([
    `import type { TerraformStack } from "${module.framework}";\nimport { ${names.join(", ")} } from "${module.entryPoint}";`,
    `export function ${module.functionName}(stack: TerraformStack): void {\n${indent(body)}}`,
  ]);
}
