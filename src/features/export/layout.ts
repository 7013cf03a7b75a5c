// Lays out plain data as HCL or TypeScript: on one line where it fits, else one member a line.

/** Code, where a string would be text. */
export class Code {
  constructor(readonly text: string) {}
}

export type Data = string | number | boolean | Code | Data[] | Members;

/** Those that are null or undefined are not written. */
export interface Members {
  [key: string]: Data | null | undefined;
}

export interface Syntax {
  text(value: string): string;
  key(name: string): string;
  /** What stands between a key and its value. */
  assign: string;
  /** The lines of an object that takes several, from its keys and values. */
  members(entries: [key: string, value: string][]): string[];
}

const WIDTH = 80;

/** A JSON string, which both languages read, with nothing invisible left in it to mislead a reviewer. */
export function quote(value: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value)
    .replace(/\\./g, (sequence) =>
      sequence === "\\b" ? escape("\b") : sequence === "\\f" ? escape("\f") : sequence,
    )
    .replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\ufeff]/gu, escape);
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, "  ");
}

function entriesOf(members: Members, syntax: Syntax): [string, string][] {
  return Object.entries(members).flatMap(([key, value]) =>
    value == null ? [] : [[syntax.key(key), layOut(value, syntax)]],
  );
}

/** An object with one member a line. */
export function layOutBlock(members: Members, syntax: Syntax): string {
  return `{\n${indent(syntax.members(entriesOf(members, syntax)).join("\n"))}\n}`;
}

export function layOut(data: Data, syntax: Syntax): string {
  if (data instanceof Code) return data.text;
  if (typeof data !== "object") return typeof data === "string" ? syntax.text(data) : String(data);
  const fits = (line: string): boolean => line.length <= WIDTH && !line.includes("\n");
  if (Array.isArray(data)) {
    const items = data.map((item) => layOut(item, syntax));
    const line = `[${items.join(", ")}]`;
    return fits(line) ? line : `[\n${indent(items.join(",\n"))},\n]`;
  }
  const members = entriesOf(data, syntax).map((entry) => entry.join(syntax.assign));
  const line = members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
  return fits(line) ? line : layOutBlock(data, syntax);
}

/** Joins the parts of a file that are not empty. */
export function paragraphs(parts: string[]): string {
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

export const IMPORTS_NOTE =
  "These take over what exists, and send no write. Delete them after the first apply.";
export const REFERENCES_NOTE = "Built in, or managed elsewhere.";
