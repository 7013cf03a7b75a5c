// From files to cases.
import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import { quoted } from "../../../model/text";
import { CaseError, caseOf, type Case, type Format } from "./case";
import { EXTENSIONS, isCasesFile } from "./folder";
import { jsonl } from "./jsonl";

const MAX_MIB = 64;
const MAX_CASES = 20_000;

/** Each parser is loaded only for a file that needs it. */
export async function formatOf(path: string): Promise<Format> {
  const extension = extname(path).toLowerCase();
  if (extension === ".jsonl") return jsonl;
  if (extension === ".yaml" || extension === ".yml") return (await import("./yaml")).yaml;
  if (extension === ".csv" || extension === ".tsv")
    return (await import("./csv")).csv(extension === ".csv" ? "," : "\t");
  throw new CaseError(path, `the name of a cases file must end in one of ${EXTENSIONS.join(", ")}.`);
}

/** Without its BOM, and with LF line ends. */
export async function readText(path: string): Promise<string> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new CaseError(path, "this is not a file.");
  if (stats.size > MAX_MIB * 2 ** 20)
    throw new CaseError(path, `a cases file may have at most ${MAX_MIB} MiB.`);
  const bytes = await readFile(path);
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new CaseError(
      path,
      'this is not UTF-8 text, or holds a NUL. Save it as UTF-8, which Excel calls "CSV UTF-8".',
    );
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

/** A case without an id is named by its file and its number there. */
export function casesIn(text: string, path: string, format: Format): Case[] {
  try {
    const entries = format.read(text, path);
    if (entries.length > MAX_CASES)
      throw new CaseError(
        path,
        `a file may have at most ${MAX_CASES} cases, and this has ${entries.length}.`,
      );
    return entries.map((entry, index) => caseOf(entry, `${basename(path)}#${index + 1}`));
  } catch (error) {
    throw error instanceof CaseError ? error : new CaseError(path, (error as Error).message);
  }
}

async function readCases(path: string): Promise<Case[]> {
  const text = await readText(path).catch((error: Error) => {
    throw error instanceof CaseError ? error : new CaseError(path, error.message);
  });
  return casesIn(text, path, await formatOf(path));
}

/** Starts on all files at once, so that they are read while the engine plans. */
export class CasesReader {
  private readonly reads: Map<string, Promise<Case[]>>;

  constructor(readonly files: string[]) {
    this.reads = new Map(files.filter(isCasesFile).map((path) => [path, readCases(path)]));
    for (const read of this.reads.values()) read.catch(() => undefined);
  }

  /** The cases of one scorer, from some of the files. Throws a `CaseError`. */
  async casesOf(paths: string[]): Promise<Case[]> {
    const byId = new Map<string, Case>();
    for (const path of paths) {
      for (const one of await this.reads.get(path)!) {
        const first = byId.get(one.id);
        if (first)
          throw new CaseError(one.place, `the id ${quoted(one.id)} is already that of ${first.place}.`);
        byId.set(one.id, one);
      }
    }
    return [...byId.values()];
  }
}
