// Whether the judge will read what the prompt's author meant, as far as the prompt alone shows.
import type { Pitfall, TemplateError } from "../../../languages/template";
import { excerpt } from "../../checks/excerpt";
import { faultProblems } from "../../checks/expressions";
import { checkKey } from "../../checks/source";
import { templateOf } from "../../parsed";
import { error, warning, type Problem } from "../../problem";
import { quoted } from "../../text";
import { adviceFor, checkPlaceholders } from "./other-tools";

const PROMPT = ["prompt_template"];

function refusal(title: string, prompt: string, cause: TemplateError): Problem {
  const [code, fix] =
    cause.reason === "forbidden"
      ? ["forbidden-tag", "Write the prompt without this tag."]
      : [
          "template-syntax",
          "Correct the Jinja2, or put text that only looks like it inside {% raw %}…{% endraw %}.",
        ];
  const detail = excerpt(prompt, cause, "the prompt") + (adviceFor(prompt, cause) ?? fix);
  return error(code, PROMPT, `${title}: ${cause.message}`, detail);
}

function pitfallProblem(title: string, prompt: string, pitfall: Pitfall): Problem {
  const [what, fix] =
    pitfall.kind === "hyphenated-name"
      ? ["is a subtraction, not one name", 'Use an underscore, or attr("…") for an attribute.']
      : ["is one of Jinja's own names, so no mapping can fill it", "Give the variable another name."];
  const detail = excerpt(prompt, pitfall, "the prompt") + fix;
  return warning(pitfall.kind, PROMPT, `${title}: ${quoted(pitfall.text)} ${what}.`, detail);
}

export function checkPrompt(title: string, prompt: string): Problem[] {
  const template = templateOf(prompt);
  if (template instanceof Error) return [refusal(title, prompt, template)];
  const keys = new Set([...template.attributeKeys, ...template.messageKeys]);
  return [
    ...checkPlaceholders(title, prompt, template.placeholders(), PROMPT),
    ...template.pitfalls.map((pitfall) => pitfallProblem(title, prompt, pitfall)),
    ...faultProblems(`${title}: the prompt`, template.faults(), PROMPT, (at) =>
      excerpt(prompt, at, "the prompt"),
    ),
    ...[...keys].flatMap((key) => checkKey(title, key, PROMPT)),
  ];
}
