// Words for the expressions of a prompt that fail, or give nothing of use, on every span.
import { FILTER_NAMES, TEST_NAMES, type Fault } from "../../languages/template";
import { error, type Path, type Problem } from "../problem";
import { didYouMean } from "../suggest";
import { quoted } from "../text";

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

function filterFor(name: string): string | undefined {
  const filter = FILTERS_ELSEWHERE.get(name) ?? (FILTER_NAMES.has(name) ? name : undefined);
  return filter && `Use the ${filter} filter, as in {{ value | ${filter} }}.`;
}

const AS_TEXT = "Messages arrive as one text, with a line of role and content for each.";

function explain({ kind, text }: Fault): [what: string, fix: string] {
  const name = quoted(text);
  switch (kind) {
    case "unknown-filter":
      return [
        `there is no filter named ${name}`,
        filterFor(text) ?? `Use one of Jinja2's filters.${didYouMean(text, [...FILTER_NAMES])}`,
      ];
    case "unknown-test":
      return [
        `there is no test named ${name}`,
        `Use one of Jinja2's tests.${didYouMean(text, [...TEST_NAMES])}`,
      ];
    case "not-callable":
      return [
        `there is no function or method named ${name}`,
        filterFor(text) ??
          "A prompt can call attr, format_input_transcript, format_output_transcript and the methods of Python's values.",
      ];
    case "fails":
      return [text.replace(/^./, (letter) => letter.toLowerCase()), "Correct the expression."];
    case "field-of-text":
      return [
        `the field ${name} is read from text, which has no fields, so it is always empty`,
        `${filterFor(text) ?? AS_TEXT} Print the value whole, or give each part a variable and a mapping of its own.`,
      ];
    case "text-as-list":
      return [
        "messages are taken as a list, which gives single letters",
        `${AS_TEXT} Print it whole, or map a variable to input_messages or output_messages for one side.`,
      ];
    case "text-as-number":
      return [
        "messages are taken as a number, which they never are",
        `${AS_TEXT} Read a number with attr().`,
      ];
    case "text-as-key":
      return [
        `${name} is given messages where it takes the name of an attribute, so it is always empty`,
        "The messages are formatted already. Print them without the call.",
      ];
    case "not-called": {
      const side = /^format_(input|output)_transcript$/.exec(text)?.[1];
      const key = side ? `"gen_ai.${side}.messages"` : text === "attr" ? '"app.tier"' : undefined;
      return [
        `the function ${name} is not called, so the judge never reads its result`,
        key
          ? `Call it, as in {{ ${text}(${key}) }}.`
          : "Text has methods but no fields. Add (), or print it whole.",
      ];
    }
    case "generator":
      return ["a generator is printed in place of its items", 'Add | join(", ") or | list.'];
  }
}

/** `subject` names the prompt, and `where` shows a place in it. */
export function faultProblems(
  subject: string,
  faults: Fault[],
  path: Path,
  where: (fault: Fault) => string,
): Problem[] {
  return faults.slice(0, MOST_FINDINGS).map((fault) => {
    const [what, fix] = explain(fault);
    return /^(unknown-|not-callable|fails)/.test(fault.kind)
      ? error("broken-expression", path, `${subject} fails to render: ${what}.`, where(fault) + fix)
      : error("meaningless-expression", path, `${subject} misleads the judge: ${what}.`, where(fault) + fix);
  });
}
