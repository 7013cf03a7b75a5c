// The first judge of a new repository, in either language.
import { PROVIDER_SOURCE } from "../../engine/plugin/identity";
import { backendHcl, backendTypeScript, type Backend } from "./backend";
import { SAMPLE_CASES } from "./cases";
import { providerHcl, providerTypeScript, type Targets } from "./environments";
import { ENTRY_POINTS, type Files, type Framework } from "./project";

const PROMPT_PATH = "prompts/helpfulness.j2";
const PROMPT = `You review the answers of an assistant.
Judge only whether its last message answers the user's last question. Ignore tone.

Conversation:
{{ transcript }}

Score from 1 to 5:
1: it does not address the question.
3: it answers a part of the question.
5: it answers the question fully.

Give your reason in one sentence.
`;
const FILTER = "service.name IN ('my-service', 'mistralai_sdk') AND gen_ai.operation.name = 'chat'";
const FILTER_NOTE = "Put your service's name here. Mistral's SDKs send their spans as mistralai_sdk.";
const UNKNOWN: Targets = { environments: [], current: null };

/** How the main.tf of a new project starts. */
export function headOfHcl(backend: Backend, targets = UNKNOWN): string {
  return `terraform {
  required_providers {
    evalform = { source = "${PROVIDER_SOURCE}" }
  }

${backendHcl(backend)}
}

${providerHcl(targets)}
`;
}

export function sampleHcl(backend: Backend, targets: Targets): Files {
  const main = `${headOfHcl(backend, targets)}
resource "evalform_scorer" "helpfulness" {
  name            = "Helpfulness"
  model           = "mistral-small-latest"
  prompt_template = file("\${path.module}/${PROMPT_PATH}")
  output_spec     = { type = "numeric", min = 1, max = 5 }
  params          = { temperature = 0, top_p = 1 }
}

resource "evalform_live_eval" "answers" {
  name = "Assistant answers"
  # ${FILTER_NOTE}
  selectors = [{ filter = "${FILTER}" }]
  definitions = [
    {
      scorer   = evalform_scorer.helpfulness.ref
      sampling = { type = "probabilistic", percentage = 10 }
    },
  ]
}
`;
  return { "main.tf": main, [PROMPT_PATH]: PROMPT, ...SAMPLE_CASES };
}

/** How the main.ts of a new project starts. `moreImports` must bring in EvalformProvider. */
export function headOfTypeScript(
  backend: Backend,
  framework: Framework,
  moreImports: string,
  targets = UNKNOWN,
): string {
  const { code, imports } = backendTypeScript(backend, targets.environments.length > 0);
  return `import { ${["App", "TerraformStack", ...imports].sort().join(", ")} } from "${framework}";
${moreImports}

const app = new App();
const stack = new TerraformStack(app, "evals");

${code}

${providerTypeScript(targets)}
`;
}

export function sampleTypeScript(backend: Backend, framework: Framework, targets: Targets): Files {
  const imports = `import { EvalformProvider, LiveEval, Output, Prompt, Sampling, Scorer } from "${ENTRY_POINTS[framework]}";`;
  const main = `${headOfTypeScript(backend, framework, imports, targets)}
const helpfulness = new Scorer(stack, "helpfulness", {
  name: "Helpfulness",
  model: "mistral-small-latest",
  prompt: Prompt.fromFile("${PROMPT_PATH}"),
  output: Output.numeric(1, 5),
  params: { temperature: 0, topP: 1 },
});

new LiveEval(stack, "answers", {
  name: "Assistant answers",
  // ${FILTER_NOTE}
  filter: "${FILTER}",
  scorers: [{ scorer: helpfulness, sampling: Sampling.probabilistic(10) }],
});

app.synth();
`;
  return { "main.ts": main, [PROMPT_PATH]: PROMPT, ...SAMPLE_CASES };
}
