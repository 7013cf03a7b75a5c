// Which scorer a file's name stands for.
import slugify from "@sindresorhus/slugify";
import { parse } from "node:path";
import { didYouMean } from "../../../model/suggest";
import { quoted } from "../../../model/text";
import { CaseError, folded } from "./case";

export interface Named {
  name: string;
  /** What to show in place of the name. */
  title: string;
}

/** It keeps letters of every script, where `slugify` drops those that it cannot spell in ASCII. */
export function slugOf(name: string): string {
  return (folded(name).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-");
}

const READINGS = [folded, slugOf, (name: string): string => slugify(name, { decamelize: false }), slugify];

/** Those that `word` names most closely. Several may share a name, as in staging and production. */
export function namedBy<T extends Named>(word: string, scorers: T[]): T[] {
  for (const reading of READINGS) {
    const meant = reading === folded ? folded(word) : slugOf(word);
    const found = scorers.filter(({ name }) => meant !== "" && reading(name) === meant);
    if (found.length > 0) return found;
  }
  return [];
}

export const stemOf = (path: string): string => parse(path).name;

/** A sentence to append, with its leading space. */
export function nameHint(word: string, scorers: Named[]): string {
  const slugs = [...new Set(scorers.flatMap(({ name, title }) => (name === title ? slugOf(name) : [])))];
  const few = slugs.length > 0 && slugs.length <= 10;
  return didYouMean(slugOf(word), slugs) || (few ? ` The scorers are: ${slugs.join(", ")}.` : "");
}

/** Throws where the name fits scorers of different names. */
export function ownersOf<T extends Named>(path: string, scorers: T[]): T[] {
  const owners = namedBy(stemOf(path), scorers);
  const other = owners.find(({ name }) => name !== owners[0]!.name);
  if (!other) return owners;
  const both = `${quoted(owners[0]!.title)} and ${quoted(other.title)}`;
  throw new CaseError(path, `its name fits both ${both}. Give the file the exact name of one.`);
}
