// A stack as HCL and as a CDKTF app. Prompts lie in files, and the provider names its workspace.
import { DIALECTS } from "../../workload";
import { MAPPING, WORKSPACE, type LiveEvalData, type ScorerData, type Stack } from "./stack";

type Files = Record<string, string>;

/** JSON without `${` is an expression of HCL. */
const json = JSON.stringify;

export const REQUIRED_PROVIDERS = DIALECTS.evalform.header();
export const HEADER = `${REQUIRED_PROVIDERS}\nprovider "evalform" {\nworkspace = "${WORKSPACE.name}"\n}`;

function promptFiles({ scorers }: Stack): Files {
  return Object.fromEntries(scorers.map(({ id, prompt }) => [`prompts/${id}.j2`, prompt]));
}

export function hclOf(stack: Stack): Files {
  const { reads } = stack;
  const read = (type: string, { id, name }: ScorerData | LiveEvalData): string =>
    `data "${type}" "${id}" {\nname = ${json(name)}\n}`;
  const scorer = ({ id, name, model, output }: ScorerData): string => `resource "evalform_scorer" "${id}" {
name = ${json(name)}\nmodel = "${model}"\nprompt_template = file("prompts/${id}.j2")\noutput_spec = ${json(output)}\n}`;
  const liveEval = ({ id, name, filter, percentage, scorers }: LiveEvalData): string => {
    const rest = `mapping = ${json(MAPPING)}, sampling = ${json({ type: "probabilistic", percentage })}`;
    const definitions = scorers.map(
      (it) => `{ scorer = ${reads ? "data." : ""}evalform_scorer.${it}.ref, ${rest} }`,
    );
    return `resource "evalform_live_eval" "${id}" {
name = ${json(name)}\nselectors = ${json([{ filter }])}\ndefinitions = [${definitions.join(", ")}]\n}`;
  };
  const readLiveEval = (it: LiveEvalData): string =>
    `${read("evalform_live_eval", it)}\noutput "slug_${it.id}" {\nvalue = data.evalform_live_eval.${it.id}.slug\n}`;
  const blocks = [
    ...stack.scorers.map(reads === "scorers" ? (it) => read("evalform_scorer", it) : scorer),
    ...stack.liveEvals.map(reads === "liveEvals" ? readLiveEval : liveEval),
  ];
  return { "main.tf": [HEADER, ...blocks, ""].join("\n"), ...promptFiles(stack) };
}

const CONSTRUCTS = `const { scorers, liveEvals, reads } = require("./stack.json");
const made = {};
for (const { id, name, model, output: { type, min, max, labels } } of scorers) {
  const output = type === "numeric" ? Output.numeric(min, max) : Output[type](labels);
  made[id] = reads ? Scorer.fromName(stack, id, name)
    : new Scorer(stack, id, { name, model, output, prompt: Prompt.fromFile("prompts/" + id + ".j2") });
}
for (const { id, name, filter, percentage, scorers } of liveEvals) {
  const rest = { mapping: ${json(MAPPING)}, sampling: Sampling.probabilistic(percentage) };
  if (reads === "liveEvals") new TerraformOutput(stack, "slug_" + id, { value: LiveEval.fromName(stack, id, name).slug });
  else new LiveEval(stack, id, { name, filter, scorers: scorers.map((it) => ({ scorer: made[it], ...rest })) });
}`;

/** In plain JavaScript, so that no compiler's time hides ours. */
export function appOf(stack: Stack, body = CONSTRUCTS): Files {
  const main = `const { App, Fn, TerraformHclModule, TerraformOutput, TerraformStack } = require("cdktf");
const { EvalformProvider, LiveEval, Output, Prompt, Sampling, Scorer } = require("evalform");
const app = new App();
const stack = new TerraformStack(app, "evals");
new EvalformProvider(stack, "mistral", { workspace: "${WORKSPACE.name}" });
${body}
app.synth();
`;
  const settings = { language: "typescript", app: "node main.js", projectId: "bench" };
  return { "main.js": main, "cdktf.json": json(settings), "stack.json": json(stack), ...promptFiles(stack) };
}
