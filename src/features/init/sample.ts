// The first judge of a new repository, in either language.
import { PROVIDER_SOURCE } from "../../engine/plugin/identity";
import { backendHcl, backendTypeScript, type Backend } from "./backend";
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
const FILTER = "service.name = 'my-service' AND gen_ai.operation.name = 'chat'";
const FILTER_NOTE = "Put the name of your own service here.";

/** How the main.tf of a new project starts. */
export function headOfHcl(backend: Backend): string {
  return `terraform {
  required_providers {
    evalform = { source = "${PROVIDER_SOURCE}" }
  }

${backendHcl(backend)}
}

provider "evalform" {}
`;
}

export function sampleHcl(backend: Backend): Files {
  const main = `${headOfHcl(backend)}
resource "evalform_scorer" "helpfulness" {
  name            = "Helpfulness"
  model           = "mistral-small-latest"
  prompt_template = file("\${path.module}/${PROMPT_PATH}")
  output_spec     = { type = "numeric", min = 1, max = 5 }
  params          = { temperature = 0 }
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
  return { "main.tf": main, [PROMPT_PATH]: PROMPT };
}

/** How the main.ts of a new project starts. `moreImports` must bring in EvalformProvider. */
export function headOfTypeScript(backend: Backend, framework: Framework, moreImports: string): string {
  const { code, imports } = backendTypeScript(backend);
  return `import { ${["App", "TerraformStack", ...imports].sort().join(", ")} } from "${framework}";
${moreImports}

const app = new App();
const stack = new TerraformStack(app, "evals");

${code}

new EvalformProvider(stack, "mistral");
`;
}

export function sampleTypeScript(backend: Backend, framework: Framework): Files {
  const imports = `import { EvalformProvider, LiveEval, Output, Prompt, Sampling, Scorer } from "${ENTRY_POINTS[framework]}";`;
  const main = `${headOfTypeScript(backend, framework, imports)}
const helpfulness = new Scorer(stack, "helpfulness", {
  name: "Helpfulness",
  model: "mistral-small-latest",
  prompt: Prompt.fromFile("${PROMPT_PATH}"),
  output: Output.numeric(1, 5),
  params: { temperature: 0 },
});

new LiveEval(stack, "answers", {
  name: "Assistant answers",
  // ${FILTER_NOTE}
  filter: "${FILTER}",
  scorers: [{ scorer: helpfulness, sampling: Sampling.probabilistic(10) }],
});

app.synth();
`;
  return { "main.ts": main, [PROMPT_PATH]: PROMPT };
}
