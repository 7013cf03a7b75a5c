// One case, whichever format it was written in.
import * as z from "zod";
import { INPUT_MESSAGES, OUTPUT_MESSAGES } from "../../../languages/template";
import type { Attributes } from "../../../judging/spans/span";
import { didYouMean } from "../../../model/suggest";
import { quoted } from "../../../model/text";

/** A fault in a cases file, which its author can mend. */
export class CaseError extends Error {
  constructor(place: string, cause: string) {
    super(`${place}: ${cause}`);
  }
}

/** What a format finds at one place in its file, such as "line 3". */
export interface Entry {
  place: string;
  fields: unknown;
}

/** How one kind of file is read, and added to. */
export interface Format {
  /** Whether a case can have a list of messages. */
  holdsMessages: boolean;
  /** `path` is for messages. */
  read(text: string, path: string): Entry[];
  /** The text that adds `cases` to the end of `existing`, which may be empty. */
  write(cases: NewCase[], existing: string, path: string): string;
}

export interface NewCase {
  id: string;
  input?: string;
  output?: string;
  messages?: { role: string; content: string }[];
  attributes?: Attributes;
  expected: null;
  note?: string;
}

export interface Case {
  id: string;
  /** The file, and the line or row. */
  place: string;
  /** As written. Null while the case has no label. */
  expected: string | number | boolean | null;
  required: boolean;
  input?: string;
  output?: string;
  variables: Attributes;
  /** Those of the span that the case stands for, with its messages. */
  attributes: Attributes;
}

/** The form in which names and labels are compared: spreadsheets and people change case and spacing. */
export function folded(text: string): string {
  return text.normalize("NFC").trim().toLowerCase().replace(/\s+/g, " ");
}

/** Undefined for what is neither. */
export function truthOf(value: string | number | boolean): boolean | undefined {
  const word = folded(String(value));
  if (/^(true|yes|y|1([.,]0+)?)$/.test(word)) return true;
  return /^(false|no|n|0([.,]0+)?)$/.test(word) ? false : undefined;
}

export const ROLES = ["system", "developer", "user", "assistant", "tool"];

const single = z.union([z.string(), z.number(), z.boolean()], "must be a text, a number, true or false");
const text = z.union([z.string(), z.number().transform(String)], "must be a text");
const values = z.record(z.string(), z.custom<Attributes[string]>(), "must map names to values");
const parts = z.array(z.looseObject({ type: z.string() }));
const A_MESSAGE = 'must have a "role", and a "content" or OpenTelemetry "parts"';
const message = z
  .strictObject(
    {
      role: z.preprocess((role) => folded(String(role)), z.enum(ROLES, `must be one of ${ROLES.join(", ")}`)),
      content: z.union([text, parts], "must be a text").optional(),
      parts: parts.optional(),
      name: z.unknown().optional(),
      finish_reason: z.unknown().optional(),
    },
    `${A_MESSAGE}, and nothing else`,
  )
  .refine((it) => (it.content === undefined) !== (it.parts === undefined), A_MESSAGE);
type Message = z.infer<typeof message>;

const shape = z.object({
  id: text.nullish(),
  input: text.nullish(),
  output: text.nullish(),
  messages: z.array(message, "must be a list").nullish(),
  variables: values.nullish(),
  attributes: values.nullish(),
  expected: single.nullish(),
  required: single.nullish(),
  note: z.unknown().optional(),
});
const FIELDS = Object.keys(shape.shape);

function fieldsOf({ place, fields }: Entry): z.infer<typeof shape> {
  if (typeof fields !== "object" || fields === null || Array.isArray(fields))
    throw new CaseError(place, 'a case must be an object, with fields such as "input" and "expected".');
  const known = new Map<string, unknown>();
  for (const [written, value] of Object.entries(fields)) {
    const name = folded(written);
    if (!FIELDS.includes(name)) {
      const hint = didYouMean(name, FIELDS) || ` There are: ${FIELDS.join(", ")}.`;
      throw new CaseError(place, `a case has no field ${quoted(written)}.${hint}`);
    }
    if (known.has(name)) throw new CaseError(place, `${quoted(name)} is given twice.`);
    known.set(name, value);
  }
  const { data, error } = shape.safeParse(Object.fromEntries(known));
  if (error) throw new CaseError(place, `${error.issues[0]!.path.join(".")} ${error.issues[0]!.message}.`);
  return data;
}

/** As OpenTelemetry writes them. A conversation's last message is the output, if it is the assistant's. */
function messageAttributes({ input, output, messages }: z.infer<typeof shape>): Attributes {
  const asked: Message[] = messages ? [...messages] : input == null ? [] : [{ role: "user", content: input }];
  const answered: Message[] =
    output == null
      ? asked.splice(asked.at(-1)?.role === "assistant" ? -1 : asked.length)
      : [{ role: "assistant", content: output }];
  const withParts = ({ content, ...rest }: Message): object => ({
    ...rest,
    parts: rest.parts ?? (typeof content === "string" ? [{ type: "text", content }] : content),
  });
  return {
    ...(asked.length > 0 && { [INPUT_MESSAGES]: JSON.stringify(asked.map(withParts)) }),
    ...(answered.length > 0 && { [OUTPUT_MESSAGES]: JSON.stringify(answered.map(withParts)) }),
  };
}

const isBlank = (value: unknown): boolean => String(value ?? "").trim() === "";

/** `unnamed` is the id of a case that has none. */
export function caseOf(entry: Entry, unnamed: string): Case {
  const { place } = entry;
  const fields = fieldsOf(entry);
  if (fields.messages && fields.input != null)
    throw new CaseError(place, 'a case takes "input" or "messages", not both.');
  const required = isBlank(fields.required) ? false : truthOf(fields.required!);
  if (required === undefined)
    throw new CaseError(
      place,
      `"required" must be true or false, and is ${quoted(String(fields.required))}.`,
    );
  const expected = isBlank(fields.expected) ? null : fields.expected!;
  if (required && expected === null) throw new CaseError(place, 'a required case needs an "expected".');
  const variables = fields.variables ?? {};
  const attributes = { ...messageAttributes(fields), ...fields.attributes };
  if (Object.keys({ ...variables, ...attributes }).length === 0)
    throw new CaseError(
      place,
      "there is no input, output, message, variable or attribute for a judge to read.",
    );
  const id = fields.id?.normalize("NFC").trim() || unnamed;
  const [input, output] = [fields.input ?? undefined, fields.output ?? undefined];
  return { id, place, expected, required, input, output, variables, attributes };
}
