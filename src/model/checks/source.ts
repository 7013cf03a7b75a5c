// Finds what stands where an attribute's name belongs, and plainly is none.
import { distance } from "fastest-levenshtein";
import { INPUT_MESSAGES, OUTPUT_MESSAGES } from "../../languages/template";
import { error, warning, type Path, type Problem } from "../problem";
import { quoted } from "../text";
import { checkAttribute } from "./attribute";
import { aside, named, ours, say, type Words } from "../words";

const CODE = "not-an-attribute";
const BUILT_IN_SOURCES = ["transcript", "input_messages", "output_messages"];
const MESSAGE_ATTRIBUTES = [INPUT_MESSAGES, OUTPUT_MESSAGES];

/** JSONPath, jq, a template, a call, a list, a sentence, or a path into the messages. */
const EXPRESSION =
  /^[$./]|\.$|\.\.|[\s[\]{}()<>*|,;'"`=+?]|^(gen_ai\.(in|out)put\.|(in|out)put_)messages\.(-?\d|content|text|role|parts|first|last)/;
const WRAPPED = /^(?:(?:span|resource)[._])?attributes\.(.+)|^\$?\{+\s*([\w.]+)\s*\}+$|^["']([\w.]+)["']$/;

/** Words for the shape of a value, which say nothing of whose it is. */
const SHAPE = /([._](text|str|string|value|content|messages?|0))+$/;
const NOT_FROM_THE_CALL =
  /expected|reference|truth|ideal|gold|correct|system|(^|[._])(ref|target|true|example|baseline|desired)[._]/;

/**
 * The built-in source for which other tools have this name, as in `question` or `sample.output_text`. The last word
 * decides: `output_format` is no output, and a span has no `response_b`.
 */
export function sourceFor(name: string): string | undefined {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
  if (NOT_FROM_THE_CALL.test(words)) return undefined;
  const last = words.replace(SHAPE, "").split(/[._]/).at(-1)!;
  if (/^(output|answer|response|completion|prediction|generation|submission|reply)s?$/.test(last))
    return "output_messages";
  if (/^(input|question|query|prompt)s?$/.test(last)) return "input_messages";
  return /(^|[._])(conversation|messages|history|transcript)$/.test(words) ? "transcript" : undefined;
}

/** A letter more or less, two changed, or other separators. `transcript_id` is a name of its own. */
function misspelt(name: string, candidates: string[]): string | undefined {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s._-]/g, "");
  const given = letters(name);
  return candidates.find(
    (candidate) =>
      Math.abs(given.length - letters(candidate).length) <= 1 && distance(given, letters(candidate)) <= 2,
  );
}

function checkName(title: Words, name: string, path: Path, known: string[], fix: Words): Problem[] {
  if (known.includes(name)) return [];
  const explorers = checkAttribute(title, name, path);
  if (explorers.length > 0) return explorers;
  const meant = misspelt(name, known) ?? WRAPPED.exec(name)?.slice(1).find(Boolean);
  const message = say`${title}: ${named(name, "what it reads")} is not the name of an attribute, so it is always empty.`;
  if (meant) return [error(CODE, path, message, say`${aside(`Did you mean ${quoted(meant)}? `)}${fix}`)];
  return EXPRESSION.test(name) ? [error(CODE, path, message, fix)] : [];
}

/** The value of an entry in a mapping. */
export function checkSource(title: Words, source: string, path: Path): Problem[] {
  const fix = say`A source is ${ours(BUILT_IN_SOURCES.join(", "))} or the whole name of one attribute. It cannot be a path, an expression or fixed text.`;
  if (!/^((in|out)puts?|messages|conversation)$/i.test(source))
    return checkName(title, source, path, [...BUILT_IN_SOURCES, ...MESSAGE_ATTRIBUTES], fix);
  const message = say`${title}: ${named(source, "a source")} is no built-in source, so it is read as an attribute.`;
  return [warning(CODE, path, message, say`${aside(`Did you mean ${sourceFor(source)}? `)}${fix}`)];
}

/** What a prompt gives to `attr()` or a `format_…` function. */
export function checkKey(title: Words, key: string, path: Path): Problem[] {
  if (key !== "transcript")
    return checkName(title, key, path, MESSAGE_ATTRIBUTES, say`Give the whole name of one attribute.`);
  return [
    error(CODE, path, say`${title}: transcript is built in, not an attribute.`, "Write {{ transcript }}."),
  ];
}
