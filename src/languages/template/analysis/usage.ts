// What the plan's checks need to know about a template.
import type { Position } from "../errors";
import { GLOBALS } from "../names";
import type { Source } from "../syntax/source";
import type { Expression, Statement } from "../syntax/tree";
import { findReads, type Read } from "./reads";

/** One read of a name that comes from outside: a variable, a built-in or one of Jinja2's globals. */
export interface Use extends Position {
  name: string;
  /** Whether the template provides for an unset value here, with a condition, `default` or `or`. */
  guarded: boolean;
  /** The dotted chain that the name starts, such as "gen_ai.request.model", less a method that is called. */
  path: string | null;
}

/** Valid Jinja2 that seldom means what its author meant. */
export interface Pitfall extends Position {
  /** `product-name` is a subtraction, and a variable named `range` or `self` cannot be mapped. */
  kind: "hyphenated-name" | "global-name";
  text: string;
}

export interface Usage {
  /** In the order of the source. A name that the template has surely assigned by then is no use. */
  uses: Use[];
  /** The literal keys given to `attr()`. */
  attributeKeys: string[];
  /** The literal keys given to the two `format_…` functions. */
  messageKeys: string[];
  pitfalls: Pitfall[];
}

const HYPHENATED = /[.\p{XIDC}]+(?:-[_\p{XIDS}][.\p{XIDC}]*)+/uy;

export function findUsage(statements: Statement[], source: Source): Usage {
  const reads = findReads(statements);
  const uses = reads.map(({ name, at, guarded, attributes }) => {
    const path = attributes.length > 0 ? [name, ...attributes].join(".") : null;
    return { name, ...source.position(at), guarded, path };
  });
  return {
    uses,
    attributeKeys: [...new Set(reads.flatMap(attributeKey))],
    messageKeys: [...new Set(reads.flatMap(messageKeys))],
    pitfalls: findPitfalls(reads, source),
  };
}

function attributeKey({ name, call }: Read): string[] {
  return name === "attr" ? literalTexts(call?.args.positional.slice(0, 1)) : [];
}

function messageKeys({ name, call }: Read): string[] {
  return /^format_(in|out)put_transcript$/.test(name) ? literalTexts(call?.args.positional) : [];
}

function literalTexts(nodes: Expression[] = []): string[] {
  return nodes.flatMap((node) =>
    node.kind === "literal" && typeof node.value === "string" ? node.value : [],
  );
}

function findPitfalls(reads: Read[], source: Source): Pitfall[] {
  const pitfalls: Pitfall[] = [];
  let reportedUpTo = 0;
  for (const { name, at, call } of reads) {
    if (at < reportedUpTo) continue;
    HYPHENATED.lastIndex = at;
    const text = HYPHENATED.exec(source.text)?.[0];
    if (text) {
      pitfalls.push({ kind: "hyphenated-name", ...source.position(at), text });
      reportedUpTo = at + text.length;
    } else if (name === "self" || (GLOBALS.includes(name) && !call)) {
      pitfalls.push({ kind: "global-name", ...source.position(at), text: name });
    }
  }
  return pitfalls;
}
