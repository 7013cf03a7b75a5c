// The checks of one scorer that need nothing but its attributes.
import { isKnown, UNKNOWN, type Fields } from "../../draft";
import { templateOf } from "../../parsed";
import { error, warning, type Problem } from "../../problem";
import { outputSpecSchema, scorerConfigSchema, scorerNameSchema, type OutputSpec } from "../requests";
import type { ScorerInput } from "../declaration";
import { cleanText, descriptionSchema, quoted } from "../../text";
import { checkAllow, withoutAllowed } from "../../checks/allow";
import { checkAttribute } from "../../checks/attribute";
import { excerpt } from "../../checks/excerpt";
import { checkLimits, checkStrayKeys, titleOf } from "../../checks/limits";

const inputSchema = scorerConfigSchema
  .extend({ name: scorerNameSchema, description: descriptionSchema.nullish() })
  .strip();
const PROMPT = ["prompt_template"];

function checkPrompt(title: string, prompt: string): Problem[] {
  const template = templateOf(prompt);
  if (template instanceof Error) {
    const [code, fix] =
      template.reason === "forbidden"
        ? [
            "forbidden-tag",
            "A scorer may use if, set, with, filter, raw and autoescape. For a list, try the join filter.",
          ]
        : [
            "template-syntax",
            "Correct the Jinja2, or put text that only looks like it inside {% raw %}…{% endraw %}.",
          ];
    return [
      error(code, PROMPT, `${title}: ${template.message}`, excerpt(prompt, template, "the prompt") + fix),
    ];
  }
  const pitfalls = template.pitfalls.map((pitfall) => {
    const [what, fix] =
      pitfall.kind === "hyphenated-name"
        ? ["is a subtraction, not one name", 'Use an underscore, or attr("…") for an attribute.']
        : ["is one of Jinja's own names, so no mapping can fill it", "Give the variable another name."];
    const detail = excerpt(prompt, pitfall, "the prompt") + fix;
    return warning(pitfall.kind, PROMPT, `${title}: ${quoted(pitfall.text)} ${what}.`, detail);
  });
  return [...pitfalls, ...template.attributeKeys.flatMap((key) => checkAttribute(title, key, PROMPT))];
}

function checkLabels(title: string, spec: OutputSpec): Problem[] {
  const index = spec.type === "categorical" ? spec.labels.findIndex((label) => label !== label.trim()) : -1;
  if (index < 0) return [];
  const detail = "Remove it: a server that trims labels would make every plan show a new version.";
  return [
    error(
      "padded-label",
      ["output_spec", "labels", index],
      `${title}: a label has white space at an end.`,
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

  if (prompt !== UNKNOWN && withinLimits("prompt_template")) problems.push(...checkPrompt(title, prompt));
  if (isKnown<OutputSpec>(input.output_spec) && withinLimits("output_spec")) {
    problems.push(...checkStrayKeys(title, outputSpecSchema, input.output_spec, ["output_spec"]));
    problems.push(...checkLabels(title, input.output_spec));
  }
  return withoutAllowed([...problems, ...checkAllow(input.allow)], input.allow);
}
