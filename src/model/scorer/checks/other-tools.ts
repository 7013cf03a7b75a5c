// What to write in place of the syntax of other prompt libraries.
import { GLOBALS, type Placeholder, type TemplateError } from "../../../languages/template";
import { excerpt } from "../../checks/excerpt";
import { unknownFilterAdvice } from "../../checks/expressions";
import { sourceFor } from "../../checks/source";
import { error, type Path, type Problem } from "../../problem";
import { quoted } from "../../text";
import { aside, named, ours, quote, say, type Words } from "../../words";

const MOST_LISTED = 20;

/** A mapping fills plain names alone, so `item.question` becomes `item_question`. */
function variableFor(written: string): string {
  if (/^gen_ai\.[\w.]+$/.test(written)) return `attr('${written}')`;
  // Of a call, only what it works on: `json.dumps(context, indent=2)` and `context.strip()`.
  const subject = /\((\p{XIDS}[\p{XIDC}.]*)/u.exec(written)?.[1] ?? written.replace(/\.\w+\(.*/, "");
  const name = (subject.replace(/[ _]here$/i, "").match(/\p{XIDC}+/gu) ?? []).join("_");
  if (!/^[_\p{XIDS}]/u.test(name)) return `value${name}`;
  const isTaken = GLOBALS.includes(name) || /^(self|attr|not|true|false|none)$/i.test(name);
  return isTaken ? `${name}_value` : name;
}

export function checkPlaceholders(title: Words, prompt: string, found: Placeholder[], path: Path): Problem[] {
  const [first] = found;
  if (!first) return [];
  const corrections = new Set(
    found.map(({ text, name }, index) => {
      const variable = variableFor(name || String(index + 1));
      const source = /^(transcript$|attr\()/.test(variable) ? undefined : sourceFor(variable);
      return `  For ${quoted(text)} write ${quoted(`{{ ${variable} }}`)}${source ? `, mapped to ${source}` : ""}`;
    }),
  );
  const more = corrections.size - MOST_LISTED;
  const list = [...[...corrections].slice(0, MOST_LISTED), ...(more > 0 ? [`  and ${more} more`] : [])];
  const detail = say`${excerpt(prompt, first, say`the prompt`)}Only {{ name }} is filled, through the live eval's mapping.
${aside(`${list.join("\n")}\n`)}Put text that the judge should read as it stands inside {% raw %}…{% endraw %}.`;
  const message = say`${title}: ${named(first.text, "a part of the prompt")} is another tool's placeholder, which the judge would read unfilled.`;
  return [error("foreign-placeholder", path, message, detail)];
}

const write = (name: string): string => `Write ${quoted(`{{ ${variableFor(name)} }}`)}.`;

function forLoop(list: string): string {
  const conversation = "For the conversation, write {{ transcript }} in place of the loop.";
  if (/messages|history|conversation|turns|transcript/i.test(list))
    return `A scorer has no loops. ${conversation}`;
  const joined = quoted(`{{ ${variableFor(list)} | join('; ') }}`);
  return `A scorer has no loops. For a list, write ${joined}, with map(attribute='name') before join for one field of each item. ${conversation}`;
}

/** Each pattern is tried at the start of the tag that holds the error. */
const ADVICE: [RegExp, (name: string) => string][] = [
  [/^\{%[-+]?\s*for\s[^%]*?\sin\s+([\w.]+)/, forLoop],
  [/^\{\{[-~]?\s*(?:#each|range)\s+\.?([\w.]+)/, forLoop],
  [
    /^\{\{(?:\{|\s*&)\s*([\w.-]+)\s*\}\}/,
    (name) => `Jinja2 escapes nothing, so two braces do. ${write(name)}`,
  ],
  [/^\{\{\s*(?:[$.](\w[\w.]*)|#([\w.]+)#)\s*\}\}/, write],
  [/^\{\{\s*(\w+(?: \w+){1,4})\s*\}\}/, (name) => `A name has no spaces. ${write(name)}`],
  [
    /^\{\{[-~]?\s*(?:#unless\s|\^)\s*([\w.]+)/,
    (name) => `Write ${quoted(`{% if not ${variableFor(name)} %}…{% endif %}`)}.`,
  ],
  [
    /^\{\{[-~]?\s*(?:#?(?:if|with)\s+\.?|#\s*)([\w.]+)/,
    (name) =>
      `Write ${quoted(`{% if ${variableFor(name)} %}…{% endif %}`)}, and print a list with the join filter.`,
  ],
  [/^\{\{!/, () => "Write a comment as {# … #}."],
  [
    /^\{\{>|^\{%[-+]?\s*(?:include|import|from|extends|macro)\b/,
    () => "A prompt stands alone. Paste that text in.",
  ],
  [
    /^\{\{\s*(?:"[^"]*"|'[^']*'|\w+)\s*:/,
    () => "For a JSON example, write single braces: only str.format needs them doubled.",
  ],
  [/^\{\{[^{}]*\|\s*\w+:/, () => "A filter takes its arguments in parentheses, as in truncate(100)."],
];

/** For a prompt that does not parse. */
export function adviceFor(prompt: string, { line, column }: TemplateError, otherwise: string): Words {
  const lines = prompt.split("\n");
  const upTo = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column).join("")].join(
    "\n",
  );
  const tag = prompt.slice([...upTo.matchAll(/\{\{+|\{%/g)].at(-1)?.index ?? prompt.length).slice(0, 400);
  for (const [pattern, advise] of ADVICE) {
    const match = pattern.exec(tag);
    if (match) return quote(advise(match.slice(1).find(Boolean) ?? ""), otherwise);
  }
  const filter = /\|\s*\w$/.test(upTo.slice(-20)) && /^\w+/.exec(prompt.slice(upTo.length - 1))?.[0];
  return (filter && unknownFilterAdvice(filter)) || say`${ours(otherwise)}`;
}
