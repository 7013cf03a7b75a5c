// Which files of a folder hold cases.
import { readdirSync, statSync } from "node:fs";
import { extname, join } from "node:path";

export const CASES_FOLDER = "cases";
export const EXTENSIONS = [".jsonl", ".csv", ".tsv", ".yaml", ".yml"];

export const isCasesFile = (path: string): boolean => EXTENSIONS.includes(extname(path).toLowerCase());

/** Without what editors and spreadsheets leave beside an open file. Only the usual folder may be missing. */
export function filesIn(named: string | undefined): string[] {
  const folder = named ?? CASES_FOLDER;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    if (named === undefined) return [];
    throw new Error(`--cases must name a folder, and ${named} is none.`);
  }
  return readdirSync(folder)
    .filter((name) => !/^[.~#]|~$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}
