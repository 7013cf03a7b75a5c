// Whether the judge will read what the prompt's author meant, as far as the prompt alone shows.
import type { Pitfall, TemplateError } from "../../../languages/template";
import { excerpt } from "../../checks/excerpt";
import { faultProblems } from "../../checks/expressions";
import { checkKey } from "../../checks/source";
import { templateOf } from "../../parsed";
import { error, warning, type Problem } from "../../problem";
import { adviceFor, checkPlaceholders } from "./other-tools";
import { named, ours, quote, say, type Words } from "../../words";

const PROMPT = ["prompt_template"];
const THE_PROMPT = say`the prompt`;

function refusal(title: Words, prompt: string, cause: TemplateError): Problem {
  const [code, what, fix] =
    cause.reason === "forbidden"
      ? [
          "forbidden-tag",
          "the prompt has a tag that a scorer cannot have.",
          "Write the prompt without this tag.",
        ]
      : [
          "template-syntax",
          "the prompt is not valid Jinja2.",
          "Correct the Jinja2, or put text that only looks like it inside {% raw %}…{% endraw %}.",
        ];
  const detail = say`${excerpt(prompt, cause, THE_PROMPT)}${adviceFor(prompt, cause, fix)}`;
  return error(code, PROMPT, say`${title}: ${quote(cause.message, what)}`, detail);
}

function pitfallProblem(title: Words, prompt: string, pitfall: Pitfall): Problem {
  const [what, fix] =
    pitfall.kind === "hyphenated-name"
      ? ["is a subtraction, not one name", 'Use an underscore, or attr("…") for an attribute.']
      : ["is one of Jinja's own names, so no mapping can fill it", "Give the variable another name."];
  const detail = say`${excerpt(prompt, pitfall, THE_PROMPT)}${ours(fix)}`;
  return warning(
    pitfall.kind,
    PROMPT,
    say`${title}: ${named(pitfall.text, "a name in the prompt")} ${ours(what)}.`,
    detail,
  );
}

export function checkPrompt(title: Words, prompt: string): Problem[] {
  const template = templateOf(prompt);
  if (template instanceof Error) return [refusal(title, prompt, template)];
  const keys = new Set([...template.attributeKeys, ...template.messageKeys]);
  return [
    ...checkPlaceholders(title, prompt, template.placeholders(), PROMPT),
    ...template.pitfalls.map((pitfall) => pitfallProblem(title, prompt, pitfall)),
    ...faultProblems(say`${title}: the prompt`, template.faults(), PROMPT, (at) =>
      excerpt(prompt, at, THE_PROMPT),
    ),
    ...[...keys].flatMap((key) => checkKey(title, key, PROMPT)),
  ];
}
