// Finds a variable that the mapping fills with text, and the prompt takes for something else.
import { INPUT_MESSAGES, OUTPUT_MESSAGES, type Fault, type TextVariables } from "../../../languages/template";
import { excerpt } from "../../checks/excerpt";
import { faultProblems } from "../../checks/expressions";
import { UNKNOWN, type Fields } from "../../draft";
import { templateOf } from "../../parsed";
import { quoting, type Path, type Problem } from "../../problem";
import { cleanText, normalText } from "../../text";
import type { Mapping } from "../requests";
import type { Judge } from "./mapping";
import { say, type Words } from "../../words";

const MESSAGES = /^(transcript|(in|out)put_messages)$/;
/** OpenTelemetry's conventions make these strings. Any other attribute may hold a list or a mapping. */
const TEXT = /^(gen_ai|service|user|session|error)\.([a-z_]+\.)*(name|id|model|type|version|description)$/;

function textVariables(mapping: Fields<Mapping>): TextVariables {
  const texts = new Map<string, "text" | "messages" | "text-or-list">();
  for (const [name, given] of Object.entries(mapping)) {
    const source = given === UNKNOWN ? "" : normalText(given);
    if (MESSAGES.test(source)) texts.set(name, "messages");
    else if (TEXT.test(source)) texts.set(name, "text");
    else if (source === INPUT_MESSAGES || source === OUTPUT_MESSAGES) texts.set(name, "text-or-list");
  }
  return texts;
}

export function checkTextUse(title: Words, mapping: Fields<Mapping>, judge: Judge, path: Path): Problem[] {
  const texts = textVariables(mapping);
  if (texts.size === 0) return [];
  const { prompt, facts } = judge;
  // Without the prompt, the facts still hold each variable's first dotted use.
  const paths = Object.values(facts.variables).filter((usage) => usage.includes("."));
  const template = templateOf(prompt?.text ?? paths.map((usage) => `{{ ${usage} }}`).join(""));
  if (template instanceof Error) return [];
  // What is wrong under any mapping is the scorer's finding.
  const placeOf = ({ line, column }: Fault): string => `${line}:${column}`;
  const own = new Set(template.faults().map(placeOf));
  const faults = template.faults(texts).filter((fault) => !own.has(placeOf(fault)));
  const what = say`the prompt of ${judge.title}`;
  const problems = faultProblems(say`${title}: with this mapping, ${what}`, faults, path, (fault) =>
    prompt === undefined ? say`` : excerpt(cleanText(prompt.text), fault, what),
  );
  return prompt ? quoting(prompt.from, problems) : problems;
}
