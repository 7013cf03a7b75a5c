// Words for the expressions of a prompt that fail, or give nothing of use, on every span.
import { FILTER_NAMES, TEST_NAMES, type Fault } from "../../languages/template";
import { error, type Path, type Problem } from "../problem";
import { didYouMean } from "../suggest";
import { quoted } from "../text";
import { aside, named, quote, say, type Words } from "../words";

/** One slip can be repeated all over a prompt. */
const MOST_FINDINGS = 10;

/** What Jinja2 calls the filters and functions of Nunjucks, Liquid, Python and JavaScript. */
const FILTERS_ELSEWHERE = new Map(
  Object.entries({
    tojson: "dump dumps json to_json jsonify stringify",
    length: "len size",
    string: "str toString",
    trim: "strip trim",
    upper: "upcase uppercase toUpperCase",
    lower: "downcase lowercase toLowerCase",
  }).flatMap(([filter, names]) => names.split(" ").map((name) => [name, filter] as const)),
);

function filterAdvice(name: string, otherwise: Words): Words {
  const filter = FILTERS_ELSEWHERE.get(name) ?? (FILTER_NAMES.has(name) ? name : undefined);
  if (!filter) return otherwise;
  return quote(`Use the ${filter} filter, as in {{ value | ${filter} }}.`, "Use one of Jinja2's filters.");
}

/** Undefined for a filter that Jinja2 has. */
export function unknownFilterAdvice(name: string): Words | undefined {
  if (FILTER_NAMES.has(name)) return undefined;
  return filterAdvice(name, say`Use one of Jinja2's filters.${aside(didYouMean(name, [...FILTER_NAMES]))}`);
}

const AS_TEXT = say`Messages arrive as one text, with a line of role and content for each.`;

function explain({ kind, text }: Fault): [what: Words, fix: Words] {
  const name = aside(` ${quoted(text)}`);
  const ofName = quote(`named ${quoted(text)}`, "of that name");
  switch (kind) {
    case "unknown-filter":
      return [say`there is no filter ${ofName}`, unknownFilterAdvice(text)!];
    case "unknown-test":
      return [
        say`there is no test ${ofName}`,
        say`Use one of Jinja2's tests.${aside(didYouMean(text, [...TEST_NAMES]))}`,
      ];
    case "not-callable":
      return [
        say`there is no function or method ${ofName}`,
        filterAdvice(
          text,
          say`A prompt can call attr, format_input_transcript, format_output_transcript and the methods of Python's values.`,
        ),
      ];
    case "fails":
      return [
        quote(
          text.replace(/^./, (letter) => letter.toLowerCase()),
          "an expression fails on every span",
        ),
        say`Correct the expression.`,
      ];
    case "field-of-text":
      return [
        say`the field${name} is read from text, which has no fields, so it is always empty`,
        say`${filterAdvice(text, AS_TEXT)} Print the value whole, or give each part a variable and a mapping of its own.`,
      ];
    case "text-as-list":
      return [
        say`messages are taken as a list, which gives single letters`,
        say`${AS_TEXT} Print it whole, or map a variable to input_messages or output_messages for one side.`,
      ];
    case "text-as-number":
      return [
        say`messages are taken as a number, which they never are`,
        say`${AS_TEXT} Read a number with attr().`,
      ];
    case "text-as-key":
      return [
        say`${named(text, "a function")} is given messages where it takes the name of an attribute, so it is always empty`,
        say`The messages are formatted already. Print them without the call.`,
      ];
    case "not-called": {
      const side = /^format_(input|output)_transcript$/.exec(text)?.[1];
      const key = side ? `"gen_ai.${side}.messages"` : text === "attr" ? '"app.tier"' : undefined;
      return [
        say`the function${name} is not called, so the judge never reads its result`,
        key
          ? say`Call it${aside(`, as in {{ ${text}(${key}) }}`)}.`
          : say`Text has methods but no fields. Add (), or print it whole.`,
      ];
    }
    case "generator":
      return [say`a generator is printed in place of its items`, say`Add | join(", ") or | list.`];
  }
}

/** `subject` names the prompt, and `where` shows a place in it. */
export function faultProblems(
  subject: Words,
  faults: Fault[],
  path: Path,
  where: (fault: Fault) => Words,
): Problem[] {
  return faults.slice(0, MOST_FINDINGS).map((fault) => {
    const [what, fix] = explain(fault);
    return /^(unknown-|not-callable|fails)/.test(fault.kind)
      ? error(
          "broken-expression",
          path,
          say`${subject} fails to render: ${what}.`,
          say`${where(fault)}${fix}`,
        )
      : error(
          "meaningless-expression",
          path,
          say`${subject} misleads the judge: ${what}.`,
          say`${where(fault)}${fix}`,
        );
  });
}
