// The checks of one scorer that need nothing but its attributes.
import { isKnown, UNKNOWN, type Fields } from "../../draft";
import { error, quoting, type Problem } from "../../problem";
import { outputSpecSchema, scorerConfigSchema, scorerNameSchema, type OutputSpec } from "../requests";
import type { ScorerInput } from "../declaration";
import { cleanText, descriptionSchema } from "../../text";
import { checkAllow, withoutAllowed } from "../../checks/allow";
import { checkLimits, checkStrayKeys, titleOf } from "../../checks/limits";
import { checkParams } from "./params";
import { checkPrompt } from "./prompt";
import { say, type Words } from "../../words";

const inputSchema = scorerConfigSchema
  .extend({ name: scorerNameSchema, description: descriptionSchema.nullish() })
  .strip();

function checkLabels(title: Words, spec: OutputSpec): Problem[] {
  const index = spec.type === "categorical" ? spec.labels.findIndex((label) => label !== label.trim()) : -1;
  if (index < 0) return [];
  const detail = "Remove it: a server that trims labels would make every plan show a new version.";
  return [
    error(
      "padded-label",
      ["output_spec", "labels", index],
      say`${title}: a label has white space at an end.`,
      detail,
    ),
  ];
}

export function checkScorer(input: Fields<ScorerInput>): Problem[] {
  const title = titleOf("Scorer", input.name);
  const prompt =
    typeof input.prompt_template === "string" ? cleanText(input.prompt_template) : input.prompt_template;
  const problems = checkLimits(title, inputSchema, { ...input, prompt_template: prompt });
  const withinLimits = (name: string): boolean => !problems.some(({ path }) => path[0] === name);

  if (prompt !== UNKNOWN && withinLimits("prompt_template"))
    problems.push(...quoting(["prompt_template"], checkPrompt(title, prompt)));
  if (isKnown<OutputSpec>(input.output_spec) && withinLimits("output_spec")) {
    problems.push(...checkStrayKeys(title, outputSpecSchema, input.output_spec, ["output_spec"]));
    problems.push(...checkLabels(title, input.output_spec));
  }
  if (input.params && input.params !== UNKNOWN && withinLimits("params"))
    problems.push(...checkParams(title, input.params));
  return withoutAllowed([...problems, ...checkAllow(input.allow)], input.allow);
}
