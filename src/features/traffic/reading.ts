// What a judge gets from one span. It holds names and places, so that the span itself can be let go.
import { RenderError } from "../../languages/template";
import type { Position } from "../../languages/template/errors";
import { compilePrompt, keysOfSource } from "../../judging/prompt";
import { conversationOf, wordsOf, type Conversation } from "../../judging/spans/conversation";
import { attributeOf, attributeText, type Attributes } from "../../judging/spans/span";
import type { Mapping } from "../../model/live-eval/requests";

/** An expression that printed nothing, and the attributes that were asked for on the way to it. */
export interface Blank extends Position {
  keys: string[];
}

export interface Reading {
  length: number;
  /** The attributes that the prompt asked for, by whether the span has a value in them. */
  found: string[];
  missing: string[];
  blanks: Blank[];
  /** Those that hold nothing but a redaction marker. */
  redacted: string[];
  /** Those that put a file's bytes into the prompt, each with a filter that leaves such spans out. */
  encoded: { key: string; without: string }[];
  conversation?: Conversation;
  failedCall: boolean;
}

/** Not the error itself, whose stack would keep the span alive. */
export type Failure = Pick<RenderError, "reason" | "line" | "column">;

export const isReading = (result: Reading | Failure): result is Reading => "length" in result;

const MARKERS =
  /[[<_*(]{1,3}(?:redacted|masked|filtered|removed|hidden|scrubbed)[\w :-]{0,40}[\]>_*)]{1,3}|\bREDACTED\b|\*{3,20}/gi;

/** How a file's bytes end up in text, and the condition that finds them in a filter. */
const ENCODINGS: { isIn(text: string): boolean; condition: string }[] = [
  { isIn: (text) => /;base64,[A-Za-z0-9+/]{100}/.test(text), condition: "CONTAINS ';base64,'" },
  {
    // With both cases and a digit, so that a hash or a row of one letter does not count.
    isIn: (text) =>
      (text.match(/(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{200}/g) ?? []).some((run) =>
        [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(run)),
      ),
    condition: "REGEXP '[A-Za-z0-9+/]{200}'",
  },
  // A Node buffer as JSON.
  { isIn: (text) => /"Buffer","data":\[[\d,]{200}/.test(text), condition: "REGEXP 'Buffer.,.data'" },
];

interface ValueFacts {
  redacted: boolean;
  encoding?: (typeof ENCODINGS)[number];
}

/** A span, and what is worked out about it once for all the prompts that are tried on it. */
export class Specimen {
  private values?: Map<string, ValueFacts>;

  /** Most specimens leave the sample before any prompt is tried on them, so the conversation may be left for then. */
  constructor(
    readonly attributes: Attributes,
    private known?: Conversation,
  ) {}

  get conversation(): Conversation | undefined {
    return (this.known ??= conversationOf(this.attributes));
  }

  /** For an attribute that the span has. */
  about(key: string): ValueFacts {
    this.values ??= new Map();
    if (!this.values.has(key)) {
      const text = attributeText(this.attributes[key]!);
      const words = text.search(MARKERS) < 0 ? "" : wordsOf(this.attributes, key);
      const redacted = words.search(MARKERS) >= 0 && !/[\p{L}\p{N}]/u.test(words.replace(MARKERS, ""));
      this.values.set(key, { redacted, encoding: ENCODINGS.find(({ isIn }) => isIn(text)) });
    }
    return this.values.get(key)!;
  }
}

export type Reader = (specimen: Specimen) => Reading | Failure;

export function readerOf(promptTemplate: string, mapping: Mapping): Reader {
  const prompt = compilePrompt(promptTemplate, mapping);
  const sources = new Map(Object.entries({ ...mapping, transcript: "transcript" }));
  const mapped = new Set([...sources.values()].flatMap(keysOfSource));
  // A key that the prompt computes may be made of what the span says, and so must never be named.
  const isNameable = (key: string): boolean => mapped.has(key) || promptTemplate.includes(key);
  return (specimen) => {
    const { attributes } = specimen;
    const asked = new Set<string>();
    const blanks: Blank[] = [];
    let recent: string[] = [];
    const attribute = (key: string): void => {
      asked.add(key);
      recent.push(key);
    };
    let text: string;
    try {
      text = prompt(attributes, {
        attribute,
        variable: (name) => sources.has(name) && keysOfSource(sources.get(name)!).forEach(attribute),
        printed(blank) {
          if (blank) blanks.push({ ...blank, keys: recent });
          recent = [];
        },
      });
    } catch (error) {
      if (!(error instanceof RenderError)) throw error;
      return { reason: error.reason, line: error.line, column: error.column };
    }
    const keys = [...asked].filter((key) => key !== "" && isNameable(key));
    const found = keys.filter((key) => (attributeOf(attributes, key) ?? "") !== "");
    const encoded = found.flatMap((key) => {
      const { encoding } = specimen.about(key);
      return encoding?.isIn(text) ? { key, without: `NOT ${key} ${encoding.condition}` } : [];
    });
    return {
      length: text.length,
      found,
      missing: keys.filter((key) => !found.includes(key)),
      blanks: blanks.map((blank) => ({ ...blank, keys: keys.filter((key) => blank.keys.includes(key)) })),
      redacted: found.filter((key) => specimen.about(key).redacted),
      encoded,
      conversation: specimen.conversation,
      failedCall: attributeOf(attributes, "error.type") !== undefined,
    };
  };
}
