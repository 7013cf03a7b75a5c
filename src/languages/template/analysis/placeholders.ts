// Finds other tools' placeholders in a template's prose, which Jinja2 prints as they stand.
import type { Position } from "../errors";
import type { Source } from "../syntax/source";
import { walk, type Statement } from "../syntax/tree";

export interface Placeholder extends Position {
  /** As written, such as `{outputs}`. */
  text: string;
  /** What stands between its marks. Empty for `%s` and `{}`. */
  name: string;
}

/** A match and what is around it. */
interface Candidate {
  name: string;
  /** The nearest text on either side. */
  before: string;
  after: string;
  prose: string;
}

/** Stands for each character of a tag, a comment or a raw block. */
const TAG = "\0";
const REACH = 80;

const GIVEN =
  "inputs?|questions?|query|prompt|contexts?|documents?|docs|reference|truth|expected|criteria|rubric|policy|conversation|transcript|history|messages?|instructions?|submission|completion|prediction|generation|passage|article|results";
const wordsOf = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z]+/g, " ");
const GIVEN_WORD = new RegExp(`\\b(${GIVEN})\\b`, "i");
const MATERIAL_WORD = new RegExp(`\\b(${GIVEN}|outputs?|answers?|responses?|reply|summary|text)\\b`, "i");

/** Named like something that a judge is shown. "Your answer" is for the judge to fill in. */
function namesMaterial(name: string): boolean {
  return MATERIAL_WORD.test(wordsOf(name)) && !/\b(your|end|begin|start)\b/i.test(wordsOf(name));
}

const isMaterial = ({ name }: Candidate): boolean => namesMaterial(name);
/** "Answer: <answer>" may be the form of the reply, but no judge replies with the question. */
const isGiven = (it: Candidate): boolean => isMaterial(it) && GIVEN_WORD.test(wordsOf(it.name));
const endsLine = ({ after }: Candidate): boolean => /^["'`]*[ \t.]*(\n|\\n|<\/|$)/.test(after);
const followsLabel = (it: Candidate): boolean => /[^"':]:\**\s*["'`]*$/.test(it.before) && endsLine(it);
/** After a label, between XML tags or on a line of its own. */
const standsAlone = (it: Candidate): boolean =>
  followsLabel(it) || (/(^|\n|\\n|<\w+>)[ \t]*["'`]*$/.test(it.before) && endsLine(it));
const isLikely = (it: Candidate): boolean => isMaterial(it) || standsAlone(it);
/** It heads a section, which a tag fills or a closing mark ends. Beside a label, it is that label's value. */
const isHeading = ({ name, before, after, prose }: Candidate): boolean =>
  (after.trimStart().startsWith(TAG) && !/:\**[ \t]*["'`]*$/.test(before)) ||
  ["/", "END ", "END_"].some((closer) => prose.includes(closer + name));
const isMarked = (it: Candidate): boolean =>
  isMaterial(it) && !isHeading(it) && (isGiven(it) || standsAlone(it));

const EXAMPLE_LEAD =
  /^.*\b(?:placeholder|variable|specifier|token)s?,? (?:\(?(?:such as|like|e\.g\.|for example)|\()(.*)/i;

/** As in "placeholders such as {name} or %s must be kept": only other examples stand between the lead and here. */
function isListedAsExample(line: string): boolean {
  const between = EXAMPLE_LEAD.exec(line)?.[1];
  return (
    between !== undefined && !/\p{L}/u.test(between.replace(/\{\w*\}|%\(\w+\)s|[%$]\w+|\b(or|and)\b/g, ""))
  );
}

/** It may belong to code or to an example that the judge is meant to read as it stands. */
function isQuotedOnPurpose(it: Candidate, inListing: boolean): boolean {
  const line = it.before.slice(it.before.lastIndexOf("\n") + 1);
  if (inListing) return !followsLabel(it) && !(line.trim() === "" && endsLine(it));
  const isInCode = line.split("`").length % 2 === 0 && /^[^\n]*`/.test(it.after);
  const isWhole = line.endsWith("`") && it.after.startsWith("`");
  return !isLikely(it) && (isListedAsExample(line) || (isInCode && !isWhole));
}

/** JavaScript's `import { name } from` and `const { name } =`. */
const isDeclared = ({ before, after }: Candidate): boolean =>
  /\b(import|const|let|var) $/.test(before) && /^ (from\b|=)/.test(after);

function isField(it: Candidate): boolean {
  if (isDeclared(it)) return false;
  // A route such as /orders/{id}, or a label to choose.
  if (/(^|[\s`"'(]|:\/)\/[\w./{}-]*$/.test(it.before)) return isMaterial(it);
  // A pattern of SQL's LIKE.
  if (it.after.startsWith("%") && /'%?$/.test(it.before)) return isMaterial(it);
  if (/^(yes|no|true|false|null|none|pass|fail)$/i.test(it.name)) return false;
  return /^[A-Za-z]\w?$/.test(it.name) ? standsAlone(it) : true;
}

/** Beside a JSON example, `{}` is JSON: str.format would have needed the example's braces doubled. */
function isPositional(it: Candidate): boolean {
  if (/\{\s*"/.test(it.prose)) return false;
  if (it.name !== "") return standsAlone(it) || (it.prose.includes("{0}") && it.prose.includes("{1}"));
  return standsAlone(it) && namesMaterial(it.before.trimEnd().split("\n").at(-1) ?? "");
}

const NAME = String.raw`[_\p{XIDS}]\p{XIDC}{0,80}`;
const DOTTED = String.raw`${NAME}(?:[.-]\p{XIDC}{1,80}){0,8}`;
const CHAIN = String.raw`(?:${DOTTED}|(?:"[^"\n]{0,8}"|'[^'\n]{0,8}')(?=\.join))(?:\.${NAME}|\[[^\][{}\n]{1,80}\]|\((?:[^(){}\n]|\([^(){}\n]{0,80}\)){0,80}\)){0,8}`;
const FORMAT = String.raw`\??(?:![rsa])?(?::(?:[<>^]\d+|\d*,?\.\d+[a-z%]?|[sd,]))?`;
const PHRASE = String.raw`${DOTTED}(?: ${NAME}){0,4}`;

/** Each pattern captures the name. The less a syntax differs from prose, the more it has to show. */
const SYNTAXES: [pattern: string, accepts: (it: Candidate) => boolean][] = [
  // JavaScript, string.Template and Prompt flow; not the shell's ${HOME} or LaTeX's ${x}$.
  [
    String.raw`\$\{ ?(${NAME}[^{}\n\0\\]{0,120})\}(?!\$(?!\{))`,
    (it) => (/[a-z]/.test(it.name) && it.name.length > 1) || isLikely(it),
  ],
  // Ruby, Anthropic's {$NAME}, Salesforce, and Jinja2 that Markdown has escaped.
  [String.raw`[#%@]\{(${CHAIN})\}`, isField],
  [String.raw`\{(?:\$|!\$?)(${DOTTED}(?::${DOTTED})?)\}`, () => true],
  [String.raw`\\\{\\\{ ?(${DOTTED}) ?\\\}\\\}`, () => true],
  // str.format and f-strings: LangChain, LlamaIndex, Phoenix, Ragas, DeepEval, Vertex AI.
  [String.raw`\{(${CHAIN})${FORMAT}\}`, isField],
  [String.raw`\{ ?(${CHAIN}) ?\}`, (it) => isLikely(it) && !isDeclared(it)],
  [String.raw`\{ ?(${DOTTED}) ?\|[^{}\n]{1,40}\}`, (it) => isMaterial(it) && standsAlone(it)],
  [String.raw`\{(${PHRASE})\}`, (it) => isMaterial(it) && standsAlone(it)],
  [String.raw`(?<![\w\])}.@])\{(\d?)\}`, isPositional],
  // printf.
  [String.raw`%\((${DOTTED})\)[-#0-9.]{0,6}[sdrf]`, () => true],
  [String.raw`(?<![\w%/+-])%()(?:\d\$)?[sv](?![\w%])`, () => true],
  // EJS and ERB.
  [String.raw`<%[=-] ?@?([^%\n\0]{1,120}?) ?-?%>`, () => true],
  // Bedrock's $query$, and string.Template; not the mathematics in $answer = 4$ or JSON Schema's "$ref".
  [String.raw`(?<![\w$])\$(${NAME})\$`, isMaterial],
  [String.raw`(?<![\w$\\])\$(${NAME})(?!\p{XIDC}|"\s*:|[^$\n]{0,80}(?<![\s"'(/])\$(?![\w{]))`, isLikely],
  [String.raw`\$\((${DOTTED})\)`, (it) => isMaterial(it) && standsAlone(it)],
  // Marks for a search and replace.
  [String.raw`<<<? ?(${PHRASE}) ?>>>?`, isMarked],
  [String.raw`\[\[ ?(${PHRASE}) ?\]\]`, isMarked],
  [String.raw`(?<![\w%@])(?:%%?|@@?)(${NAME})(?:%%?|@@?)(?!\w)`, isMarked],
  [String.raw`(?<!\w)__([A-Z][A-Z_]{0,80}[A-Z])__(?!\w)`, isMarked],
  [String.raw`[[<{](?:[Ii]nsert|INSERT|[Pp]aste|PASTE)[ _](${PHRASE})[\]>}]`, isMaterial],
  [String.raw`[[<](${DOTTED})[\]>]`, (it) => isGiven(it) && followsLabel(it) && !isHeading(it)],
  // Langfuse's reference to another prompt.
  [String.raw`@@@langfusePrompt:name=([^|@\n]{1,120})[^@\n]{0,120}@@@`, () => true],
];

const GROUP = String.raw`\{(?:[^{}\n]|\{(?:[^{}\n]|\{[^{}\n]{0,80}\}){0,80}\}){0,120}\}`;
/** Commands with their arguments, and indexes. A pasted `\n` is no command. */
const LATEX = String.raw`\\(?:[dt]?frac|binom) ?${GROUP} ?${GROUP}|\\(?![nrt](?![a-z]))[A-Za-z]{1,30}\*?(?:\[[^\]\n]{0,40}\])?(?:[_^]?${GROUP})+|(?:\^|(?<=(?<![\p{L}\d])[\p{L}\d]|[)\]|])_)${GROUP}`;

/** A fenced block in a programming language, which has braces and dollars of its own. */
const LISTING =
  /^ *```(?:py(?:thon)?|[jt]sx?|(?:java|type)script|(?:ba|z)?sh|shell|powershell|ruby|php|go|rust|java|kotlin|c|cpp|csharp|hcl|terraform)\n[^]*?(?:^ *```|$(?![^]))/gim;

/** Unicode classes are slow to compile, and most commands never ask. */
const compiled = new Map<string, RegExp>();
function regExpOf(pattern: string): RegExp {
  if (!compiled.has(pattern)) compiled.set(pattern, new RegExp(pattern, "gu"));
  return compiled.get(pattern)!;
}

/** The source with all but its prose blotted out, so that offsets hold. */
function proseOf(statements: Statement[], source: Source): string {
  const texts: (Statement & { kind: "text" })[] = [];
  walk(statements, (node) => node.kind === "text" && !node.raw && texts.push(node));
  const prose = texts
    .sort((a, b) => a.at - b.at)
    .reduce((sofar, { at, text }) => sofar + TAG.repeat(at - sofar.length) + text, "")
    .padEnd(source.text.length, TAG);
  return /[\\^_]/.test(prose) && prose.includes("{")
    ? prose.replace(regExpOf(LATEX), (found) => TAG.repeat(found.length))
    : prose;
}

/** In the order of the source. */
export function findPlaceholders(statements: Statement[], source: Source): Placeholder[] {
  const prose = proseOf(statements, source);
  if (!/[{$%<[@]|__/.test(prose)) return [];
  const found: { at: number; text: string; name: string }[] = [];
  const listings = [...prose.matchAll(LISTING)].map(({ 0: text, index }) => [index, index + text.length]);
  let rest = prose;
  for (const [pattern, accepts] of SYNTAXES) {
    const matches: (typeof found)[number][] = [];
    let isInUse = false;
    // What one syntax has matched is hidden from the next, unless it was refused.
    rest = rest.replace(regExpOf(pattern), (text: string, name: string, at: number) => {
      const end = at + text.length;
      const [before, after] = [prose.slice(Math.max(0, at - REACH), at), prose.slice(end, end + REACH)];
      const isBraceOfDollar = text.startsWith("{") && before.endsWith("$");
      const candidate = { name, before, after, prose };
      if (isBraceOfDollar || !accepts(candidate)) return text;
      isInUse ||= !isQuotedOnPurpose(
        candidate,
        listings.some(([start, stop]) => start! < at && at < stop!),
      );
      matches.push({ at, text, name });
      return " ".repeat(text.length);
    });
    // A tool that fills one of them fills them all, in code too.
    if (isInUse) found.push(...matches);
  }
  return found.sort((a, b) => a.at - b.at).map(({ at, ...what }) => ({ ...what, ...source.position(at) }));
}
