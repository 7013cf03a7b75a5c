// Spans from a file of OTLP requests: one on each line, or one JSON document. No message quotes the file.
import { LimitError, MAX_JSON_BYTES, parseBounded } from "./limits";
import { forEachLine, LineError, tooLarge } from "./lines";
import { forEachSpan, OtlpError } from "./otlp";
import type { Span } from "./span";

function parsed(text: string, line: number): unknown {
  try {
    return parseBounded(text);
  } catch (error) {
    if (error instanceof LimitError) throw tooLarge(line, error);
    return undefined;
  }
}

const CAUSES: [RegExp, string][] = [
  [/^\s*(#|\/[/*]|```)/, "it is a comment or a code fence"],
  [/\}\r\{/, "its lines end in CR alone"],
  [/: ?(NaN|-?Infinity)\s*([,}]|$)/, "NaN and Infinity must be in quotes"],
  [/,\s*([\]}]|$)|^\s*[\]}]/, "look for a comma too many or too few"],
];

function notJson(line: number, text: string): LineError {
  const cause = CAUSES.find(([pattern]) => pattern.test(text));
  return new LineError(line, `it is not valid JSON${cause ? `: ${cause[1]}` : ""}`);
}

/** A JSON value that spans lines, and so must be held whole. */
class Document {
  private readonly lines: string[] = [];
  private size = 0;

  constructor(readonly firstLine: number) {}

  add(line: string): void {
    // A whole request at the margin, and not in a list, means JSON Lines whose first line is broken.
    if (line.startsWith("{") && this.lines[0]?.trimStart().startsWith("[") === false) {
      if (Object.hasOwn(parsed(line, this.firstLine + this.lines.length) ?? {}, "resourceSpans"))
        throw notJson(this.firstLine, this.lines[0]!);
    }
    // A line costs memory beyond its text.
    if ((this.size += line.length + 8) > MAX_JSON_BYTES) throw tooLarge(this.firstLine);
    this.lines.push(line);
  }

  parse(): unknown {
    const text = this.lines.join("\n").trimEnd();
    try {
      return parseBounded(text);
    } catch (error) {
      if (error instanceof LimitError) throw tooLarge(this.firstLine, error);
      // V8 gives either the position, or the text from ten characters before it.
      const [, position, cut, excerpt] =
        /at position (\d+)|, (\.\.\.)?"(.*)"(?:\.\.\.)? is not/s.exec(String(error)) ?? [];
      const offset = excerpt ? text.indexOf(excerpt) + (cut ? 10 : 0) : Number(position ?? text.length);
      const place = text.slice(0, offset).split("\n").length - 1;
      throw notJson(this.firstLine + place, this.lines[place]!);
    }
  }
}

async function readRequests(path: string, visit: (json: unknown, line: number) => void): Promise<void> {
  let isJsonLines = false;
  let document: Document | undefined;
  await forEachLine(path, (line, number) => {
    if (document) return document.add(line);
    if (line[0] !== "{" && line.trim() === "") return;
    const json = parsed(line, number);
    if (json !== undefined) {
      isJsonLines = true;
      return visit(json, number);
    }
    if (isJsonLines || !/^\s*[[{]/.test(line)) throw notJson(number, line);
    (document = new Document(number)).add(line);
  });
  if (document) visit(document.parse(), document.firstLine);
}

function visitSpans(line: number, json: unknown, visit: (span: Span) => void): void {
  try {
    if (Array.isArray(json)) for (const request of json) forEachSpan(request, visit);
    else forEachSpan(json, visit);
  } catch (error) {
    if (error instanceof LimitError) throw tooLarge(line, error);
    throw error instanceof OtlpError
      ? new LineError(line, `it is not an OTLP trace request: ${error.message}`)
      : error;
  }
}

export async function readSpanFile(path: string, visit: (span: Span) => void): Promise<void> {
  let count = 0;
  const counted = (span: Span): void => {
    count++;
    visit(span);
  };
  try {
    await readRequests(path, (json, line) => visitSpans(line, json, counted));
  } catch (error) {
    if (error instanceof LineError) throw new Error(`${path}, line ${error.line}: ${error.message}.`);
    const { code, message } = error as NodeJS.ErrnoException;
    if (code?.startsWith("Z_")) throw new Error(`${path} is a damaged gzip file: ${message}.`);
    throw code ? new Error(`Cannot read the spans in ${path}: ${message}.`) : error;
  }
  if (count === 0) throw new Error(`${path} holds no spans.`);
}
