// Writes the spans of a preview as cases that wait for a label. It only ever adds to a file.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { compilePrompt, keysOfSource } from "../../judging/prompt";
import type { JudgeRule } from "../../judging/rules";
import {
  attributeOf,
  mergeAttributes,
  type Attributes,
  type AttributeValue,
  type SpanData,
} from "../../judging/spans/span";
import { rendered } from "../../judging/judge";
import { INPUT_MESSAGES, OUTPUT_MESSAGES } from "../../languages/template";
import { CaseError, ROLES, type Format, type NewCase } from "../test/cases/case";
import { casesIn, formatOf, readText } from "../test/cases/read";
import { compare } from "./comparison";
import type { JudgePreview } from "./preview";

export interface Saved {
  path: string;
  added: number;
  /** Those that the file had. */
  kept: number;
}

/** A cases file as it is now, which may be not at all. */
export interface CasesFile {
  path: string;
  format: Format;
  text: string;
  ids: string[];
}

export async function openCasesFile(path: string): Promise<CasesFile> {
  const format = await formatOf(path);
  const text = existsSync(path) ? await readText(path) : "";
  return { path, format, text, ids: casesIn(text, path, format).map(({ id }) => id) };
}

/** A case keeps the conversation and what its judges read, and nothing else of a user's. */
function keysRead({ config, mapping }: JudgeRule): (attributes: Attributes) => string[] {
  const render = config && compilePrompt(config.prompt_template, mapping);
  return (attributes) => {
    const keys = Object.values(mapping).flatMap(keysOfSource);
    const observer = { attribute: (key: string) => keys.push(key), variable() {}, printed() {} };
    if (render) rendered(() => render(attributes, observer));
    return keys;
  };
}

const plainMessages = z.array(
  z.object({
    role: z.enum(ROLES),
    parts: z.tuple([z.object({ type: z.literal("text"), content: z.string() })]),
  }),
);

/** Undefined unless each message is one text. */
function messagesOf(value: AttributeValue | undefined): NewCase["messages"] {
  try {
    const messages = plainMessages.parse(typeof value === "string" ? JSON.parse(value) : value);
    return messages.map(({ role, parts: [{ content }] }) => ({ role, content }));
  } catch {
    return undefined;
  }
}

/** Messages that the short fields cannot hold whole stay attributes. */
function newCase(span: SpanData, keys: string[], disputed: boolean, { holdsMessages }: Format): NewCase {
  const all = mergeAttributes(span);
  const [asked, answered] = [INPUT_MESSAGES, OUTPUT_MESSAGES].map((key) => messagesOf(attributeOf(all, key)));
  const single = (messages: NewCase["messages"], role: string): string | undefined =>
    messages?.length === 1 && messages[0]!.role === role && messages[0]!.content.trim()
      ? messages[0]!.content
      : undefined;
  const [input, output] = [single(asked, "user"), single(answered, "assistant")];
  const messages = holdsMessages && input === undefined && output !== undefined ? asked : undefined;
  const left = new Set([INPUT_MESSAGES, OUTPUT_MESSAGES, ...keys]);
  if (input ?? messages) left.delete(INPUT_MESSAGES);
  if (output) left.delete(OUTPUT_MESSAGES);
  const kept = [...left].flatMap((key) =>
    attributeOf(all, key) === undefined ? [] : [[key, all[key]!] as const],
  );
  // A spreadsheet would take a bare id such as 12e45 for a number.
  const id = `span-${span.spanId || createHash("sha256").update(JSON.stringify(all)).digest("hex").slice(0, 16)}`;
  const attributes = kept.length > 0 ? Object.fromEntries(kept) : undefined;
  // Not what either version said, which would sway the label.
  return {
    id,
    input,
    messages,
    output,
    attributes,
    expected: null,
    note: disputed ? "The versions disagree." : undefined,
  };
}

function newCases(judges: JudgePreview[], format: Format): NewCase[] {
  const spans = new Map<SpanData, { keys: string[]; disputed: boolean }>();
  for (const judge of judges) {
    const disputed = new Set(compare(judge)?.disagreements.map(({ sample }) => sample));
    const readers = [judge.proposed, ...(judge.deployed ? [judge.deployed] : [])].map(keysRead);
    for (const sample of judge.samples) {
      const entry = spans.get(sample.span) ?? { keys: [], disputed: false };
      entry.keys.push(...readers.flatMap((read) => read(mergeAttributes(sample.span))));
      entry.disputed ||= disputed.has(sample);
      spans.set(sample.span, entry);
    }
  }
  return [...spans]
    .sort(([, a], [, b]) => Number(b.disputed) - Number(a.disputed))
    .map(([span, { keys, disputed }]) => newCase(span, keys, disputed, format))
    .filter(({ input, messages, output, attributes }) => input ?? messages ?? output ?? attributes);
}

export async function saveCases(path: string, judges: JudgePreview[]): Promise<Saved> {
  const { format, text, ids } = await openCasesFile(path);
  const known = new Set(ids);
  const cases = newCases(judges, format).filter(({ id }) => known.size < known.add(id).size);
  if (cases.length > 0) {
    const bytes = existsSync(path) ? await readFile(path, "utf8") : "";
    const lineEnd = text === "" || text.endsWith("\n") ? "" : "\n";
    const addition = lineEnd + format.write(cases, text, path);
    // A YAML list in brackets, for one, cannot be added to.
    if (!readsBack(text + addition, path, format, known.size))
      throw new CaseError(path, "more cases cannot be added to this file as it is written. Name another.");
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(
      path,
      bytes + (bytes.includes("\r\n") ? addition.replace(/\r?\n/g, "\r\n") : addition),
    );
  }
  return { path, added: cases.length, kept: ids.length };
}

function readsBack(text: string, path: string, format: Format, count: number): boolean {
  try {
    return casesIn(text.replace(/^\uFEFF/, ""), path, format).length === count;
  } catch {
    return false;
  }
}
