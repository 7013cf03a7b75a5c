// The names that come from outside a template. JavaScript values are copied on their way in.
import { RenderError, unsupported, type Position } from "../errors";
import { Float } from "../float";
import { joinText, reserveItems } from "../python/budget";
import { dictFrom } from "../python/collection-methods";
import { range } from "../python/sequences";
import { table, takes, type Operation } from "../python/signature";
import { Callable, Dict, list, Namespace, requireInt, textOf, Undefined, type Value } from "../python/values";
import { formatTranscript, INPUT_MESSAGES, OUTPUT_MESSAGES } from "../transcript";

type Fields = Readonly<Record<string, unknown>>;

/** Hears of a render's steps, in their order. */
export interface Observer {
  variable(name: string): void;
  /** One that `attr()` or a `format_…` function asks for. */
  attribute(key: string): void;
  /** `blank` is set for an expression that gives no text and makes no provision for that. */
  printed(blank?: Position): void;
}

/** Whole numbers and bigints are Python's integers. Wrap a number in `Float` to keep it a float. */
export interface RenderInput {
  /** `transcript` may be among them. Otherwise it is formatted from the attributes. */
  variables?: Fields;
  attributes?: Fields;
  observer?: Observer;
}

/** The most that Jinja2's sandbox allows. */
const MAX_RANGE = 100_000;

function toValue(value: unknown): Value {
  if (typeof value === "string" || typeof value === "boolean" || typeof value === "bigint") return value;
  if (typeof value === "number") return Number.isInteger(value) ? BigInt(value) : value;
  if (typeof value !== "object" || value === null) return null;
  if (value instanceof Float) return value.value;
  if (!Array.isArray(value))
    return new Dict(Object.entries(value).map(([key, item]) => [key, toValue(item)]));
  reserveItems(value.length);
  return list(Array.from(value, toValue));
}

function field(fields: Fields, key: string): Value | undefined {
  return Object.hasOwn(fields, key) && fields[key] !== undefined ? toValue(fields[key]) : undefined;
}

function formats(usualKey: string): Operation<RenderInput> {
  return ({ attributes = {}, observer }, { positional }) => {
    const keys = positional.length > 0 ? positional.map((key) => textOf(key) ?? "") : [usualKey];
    return joinText(keys, "", (key) => {
      observer?.attribute(key);
      const text = formatTranscript(attributes, [key]);
      return text ? `${text}\n` : "";
    }).slice(0, -1);
  };
}

const MISTRAL_FUNCTIONS = table<RenderInput>({
  attr: takes("key", ({ attributes = {}, observer }, key) => {
    observer?.attribute(textOf(key) ?? "");
    const value = field(attributes, textOf(key) ?? "");
    return value === undefined ? new Undefined("The span lacks the attribute that attr() asks for") : value;
  }),
  format_input_transcript: formats(INPUT_MESSAGES),
  format_output_transcript: formats(OUTPUT_MESSAGES),
});

const JINJA_FUNCTIONS = table<RenderInput>(
  {
    dict: (_, call) => dictFrom(call),
    namespace: (_, call) => new Namespace(dictFrom(call)),
    range: takes("_ _? _?", (_, first, second?: Value, step = 1n) => {
      const [start, stop] = second === undefined ? [0n, first] : [first, second];
      const numbers = range(requireInt(start), requireInt(stop), requireInt(step));
      if (numbers.items.length > MAX_RANGE)
        throw new RenderError(`A range may have at most ${MAX_RANGE} items`);
      return numbers;
    }),
  },
  "cycler joiner lipsum",
);

export function readOutside(name: string, input: RenderInput): Value {
  const { variables = {}, attributes = {} } = input;
  const variable = MISTRAL_FUNCTIONS.has(name) ? undefined : field(variables, name);
  if (name === "self") throw unsupported('"self"');
  if (variable !== undefined) return variable;
  if (name === "transcript") return formatTranscript(attributes) ?? "";
  const operation = MISTRAL_FUNCTIONS.get(name) ?? JINJA_FUNCTIONS.get(name);
  return operation ? new Callable((call) => operation(input, call)) : unset(name);
}

export function unset(name: string): Undefined {
  return new Undefined(`"${name}" is unset`);
}
