// The same synthetic stack for each tool: two scorers with 1 KB prompts to each live eval.
import { PROVIDER_SOURCE } from "../src/engine/plugin/identity";

const MODEL = "mistral-small-latest";
const OUTPUT = '{ type = "numeric", min = 1, max = 5 }';
const SAMPLING = '{ type = "probabilistic", percentage = 10 }';

export function promptOf(name: string): string {
  const rules = Array.from(
    { length: 14 },
    (_, index) => `${index + 1}. Check that the reply keeps to rule ${index + 1} of the guide for ${name}.`,
  );
  return `Policy: {{ policy }}\n{{ transcript }}\n${rules.join("\n")}\n`;
}

interface Server {
  url: string;
  apiKey: string;
  /** Its rate limit. */
  perSecond?: number;
}

/** The blocks of one tool. Scorers and live evals are passed by their names in the code. */
interface Dialect {
  header(server: Server): string;
  scorer(name: string): string;
  liveEval(name: string, scorers: string[]): string;
}

const config = (name: string): string =>
  `model = "${MODEL}"\nprompt_template = ${JSON.stringify(promptOf(name))}\noutput_spec = ${OUTPUT}`;
const selectors = (name: string): string =>
  `selectors = [{ source_kind = "span", filter = "service.name = '${name}'" }]`;
const definitions = (scorers: string[], link: (name: string) => string): string =>
  `definitions = [${scorers.map((name) => `{ ${link(name)}, mapping = { policy = "app.policy" }, sampling = ${SAMPLING} }`).join(", ")}]`;
const scorerBody = (name: string): string =>
  `jsonencode({\nname = "${name}"\nkind = "llm_judge"\nconfig = {\n${config(name)}\n}\n})`;
const liveEvalBody = (name: string, scorers: string[], type: string): string =>
  `jsonencode({\nname = "${name}"\n${selectors(name)}\n${definitions(scorers, (it) => `slug = ${type}.${it}.id`)}\n})`;
const requires = (name: string, source: string): string =>
  `terraform {\nrequired_providers {\n${name} = { source = "${source}" }\n}\n}`;

export const DIALECTS = {
  evalform: {
    header: () => requires("evalform", PROVIDER_SOURCE),
    scorer: (name) => `resource "evalform_scorer" "${name}" {\nname = "${name}"\n${config(name)}\n}`,
    liveEval: (name, scorers) =>
      `resource "evalform_live_eval" "${name}" {\nname = "${name}"\n${selectors(name)}\n${definitions(scorers, (it) => `scorer = evalform_scorer.${it}.ref`)}\n}`,
  },
  restapi: {
    // At its defaults it fails on a 429, so it is told the limit, and to retry.
    header: ({ url, apiKey, perSecond }) =>
      `${requires("restapi", "registry.terraform.io/hashicorp/restapi")}
provider "restapi" {\nuri = "${url}/v1/observability"\n${perSecond ? `rate_limit = ${perSecond}\nretries {\nmax_retries = 50\n}\n` : ""}write_returns_object = true\nheaders = { Authorization = "Bearer ${apiKey}" }\n}`,
    scorer: (name) =>
      `resource "restapi_object" "${name}" {\npath = "/scorers"\nid_attribute = "slug"\nupdate_method = "PATCH"\nignore_server_additions = true\ndata = ${scorerBody(name)}\n}`,
    liveEval: (name, scorers) =>
      `resource "restapi_object" "${name}" {\npath = "/pipelines"\nignore_server_additions = true\ndata = ${liveEvalBody(name, scorers, "restapi_object")}\n}`,
  },
  floor: {
    header: () => "",
    scorer: (name) => `resource "terraform_data" "${name}" {\ninput = ${scorerBody(name)}\n}`,
    liveEval: (name, scorers) =>
      `resource "terraform_data" "${name}" {\ninput = ${liveEvalBody(name, scorers, "terraform_data")}\n}`,
  },
} satisfies Record<string, Dialect>;

/** Each live eval's name, with those of its scorers. */
function groupsOf(resources: number): [string, string[]][] {
  return Array.from({ length: resources / 3 }, (_, index) => [
    `bot_${index}`,
    [`accuracy_${index}`, `tone_${index}`],
  ]);
}

export function hclOf(dialect: Dialect, resources: number, server: Server): string {
  const blocks = groupsOf(resources).flatMap(([name, scorers]) => [
    ...scorers.map(dialect.scorer),
    dialect.liveEval(name, scorers),
  ]);
  const lone = Array.from({ length: resources % 3 }, (_, index) => dialect.scorer(`safety_${index}`));
  return [dialect.header(server), ...blocks, ...lone, ""].join("\n");
}

/** The same stack as a CDKTF app in plain JavaScript, so that no compiler's time hides the tools'. */
export function appFiles(resources: number): Record<string, string> {
  const groups = groupsOf(resources).map(([name, scorers]) => [
    name,
    scorers.map((it) => [it, promptOf(it)]),
  ]);
  const app = `const { App, TerraformStack } = require("cdktf");
const { EvalformProvider, LiveEval, Output, Sampling, Scorer } = require("evalform");
const app = new App();
const stack = new TerraformStack(app, "evals");
new EvalformProvider(stack, "mistral");
for (const [name, prompts] of ${JSON.stringify(groups)}) {
  const scorers = prompts.map(([name, prompt]) => ({
    scorer: new Scorer(stack, name, { name, model: "${MODEL}", prompt, output: Output.numeric(1, 5) }),
    mapping: { policy: "app.policy" },
    sampling: Sampling.probabilistic(10),
  }));
  new LiveEval(stack, name, { name, filter: \`service.name = '\${name}'\`, scorers });
}
app.synth();
`;
  const settings = {
    language: "typescript",
    app: "node main.js",
    projectId: "bench",
    sendCrashReports: "false",
  };
  return { "main.js": app, "cdktf.json": JSON.stringify(settings) };
}
