// Holds a mapping against the variables of the scorer version that will run.
import { BUILT_INS } from "../../../languages/template";
import { holdsMessages } from "../../conventions";
import { UNKNOWN, type Fields } from "../../draft";
import type { Mapping } from "../requests";
import { templateOf } from "../../parsed";
import { error, warning, type Path, type Problem } from "../../problem";
import { holdsConversation, OPTIONAL, REQUIRED } from "../../scorer/ref";
import type { ScorerFacts } from "../../scorer/declaration";
import { didYouMean } from "../../suggest";
import { cleanText, normalText, quoted } from "../../text";
import { excerpt } from "../../checks/excerpt";
import { invalidValue } from "../../checks/limits";
import { checkSource, sourceFor } from "../../checks/source";
import { checkTextUse } from "./text-use";
import { aside, named, quote, say, takenFrom, type Source, type Words } from "../../words";

/** The version that an attachment will run. */
export interface Judge {
  /** As in `scorer "Tone"`. */
  title: Words;
  facts: ScorerFacts;
  /** Where it is at hand, findings show their line in it. */
  prompt?: { text: string; from: Source };
}

/** Finds a key for whoever may not be told its name. */
function keyByPlace(mapping: Fields<Mapping>, key: string): string {
  const keys = Object.keys(mapping).sort();
  return keys.length === 1
    ? "the mapping's key"
    : `key ${keys.indexOf(key) + 1} of the mapping, sorted by name,`;
}

/** What can be said without knowing the scorer. */
export function checkSources(title: Words, mapping: Fields<Mapping>, path: Path): Problem[] {
  return Object.entries(mapping).flatMap(([key, source]) => {
    const at = [...path, key];
    if ([...BUILT_INS].includes(key)) {
      const detail =
        "Built-in names are filled without a mapping, and the API refuses one. Remove the entry.";
      return error(
        "mapped-built-in",
        at,
        say`${title}: ${quote(key, keyByPlace(mapping, key))} is built in and cannot be mapped.`,
        detail,
      );
    }
    if (source === UNKNOWN || holdsConversation(normalText(source))) return [];
    if (normalText(source) === "") return invalidValue(title, at, say`must name a source`);
    return checkSource(title, normalText(source), at);
  });
}

function firstUse({ prompt, title }: Judge, variable: string): Words {
  if (prompt === undefined) return say``;
  const template = templateOf(prompt.text);
  const uses = template instanceof Error ? [] : template.uses.filter(({ name }) => name === variable);
  const use = uses.find(({ guarded }) => !guarded) ?? uses[0];
  if (!use) return say``;
  return takenFrom(prompt.from, excerpt(cleanText(prompt.text), use, say`the prompt of ${title}`));
}

function keysReadBy({ prompt }: Judge): readonly string[] {
  const template = prompt && templateOf(prompt.text);
  return !template || template instanceof Error ? [] : template.attributeKeys;
}

function unmapped(title: Words, judge: Judge, [name, usage]: [string, string], path: Path): Problem {
  const where = firstUse(judge, name);
  if (usage !== REQUIRED) {
    const message = say`${title}: ${judge.title} reads ${quote(usage, "a dotted name")} as a variable, and ${quote(name, "its first part")} has no mapping.`;
    const side = name === "gen_ai" ? undefined : sourceFor(usage);
    const other = side
      ? `for the conversation ${quoted(`{{ ${usage.replaceAll(".", "_")} }}`)}, mapped to ${side}`
      : `map ${name}`;
    const detail = say`${where}A template cannot name an attribute like that. Write attr(${named(usage, '"…"')}), or ${quote(other, "map the variable")}.`;
    return error("attribute-as-variable", path, message, detail);
  }
  const source = holdsConversation(name) ? name : (sourceFor(name) ?? `app.${name}`);
  const message = say`${title}: ${quote(`variable ${quoted(name)}`, "a variable")} of ${judge.title} has no mapping, so it always renders empty.`;
  const variable = quote(name, "name");
  const detail = say`${where}Map it, as in mapping = { ${variable} = ${named(source, '"app.name"')} }, or guard it with {% if ${variable} %}.`;
  return error("unmapped-variable", path, message, detail);
}

export function checkMapping(title: Words, mapping: Fields<Mapping>, judge: Judge, path: Path): Problem[] {
  const usages = Object.entries(judge.facts.variables);
  const variables = usages.map(([name]) => name);
  const known = new Set([...variables, ...BUILT_INS]);
  const has =
    variables.length > 0 ? aside(`Its variables are: ${variables.join(", ")}. `) : say`It has no variables. `;
  const problems = [
    ...Object.keys(mapping)
      .filter((key) => !known.has(key))
      .map((key) => {
        const message = say`${title}: ${named(key, keyByPlace(mapping, key))} is not a variable of ${judge.title}.${aside(didYouMean(key, variables))}`;
        return error("unknown-variable", [...path, key], message, say`${has}Rename or remove the entry.`);
      }),
    ...usages
      .filter(([name, usage]) => usage !== OPTIONAL && !Object.hasOwn(mapping, name))
      .map((usage) => unmapped(title, judge, usage, path)),
    ...checkTextUse(title, mapping, judge, path),
  ];
  const sees = [...Object.values(mapping), ...keysReadBy(judge)].some(
    (source) =>
      source === UNKNOWN || holdsConversation(normalText(source)) || holdsMessages(normalText(source)),
  );
  if (!sees && !judge.facts.reads_conversation) {
    const fix =
      "The judge gets the prompt and nothing else. Add {{ transcript }} to it, or map a variable to transcript, input_messages or output_messages.";
    problems.push(
      warning("blind-judge", path, say`${title}: ${judge.title} sees no part of the conversation.`, fix),
    );
  }
  return problems;
}
