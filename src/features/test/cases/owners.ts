// Which scorer a file's name stands for.
import slugify from "@sindresorhus/slugify";
import { group } from "d3-array";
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

/** Gives those that a word names most closely. Several may share a name, as in staging and production. */
export type Finder<T> = (word: string) => T[];

/** Each name is read once, however many words are looked up. */
export function finderOf<T extends Named>(scorers: T[]): Finder<T> {
  const indexes: Map<string, T[]>[] = [];
  return (word) => {
    for (const [at, reading] of READINGS.entries()) {
      const meant = reading === folded ? folded(word) : slugOf(word);
      const found = meant && (indexes[at] ??= group(scorers, ({ name }) => reading(name))).get(meant);
      if (found) return found;
    }
    return [];
  };
}

export const stemOf = (path: string): string => parse(path).name;

/** A sentence to append, with its leading space. */
export function nameHint(word: string, scorers: Named[]): string {
  const slugs = [...new Set(scorers.flatMap(({ name, title }) => (name === title ? slugOf(name) : [])))];
  const few = slugs.length > 0 && slugs.length <= 10;
  return didYouMean(slugOf(word), slugs) || (few ? ` The scorers are: ${slugs.join(", ")}.` : "");
}

/** Throws where the name fits scorers of different names. */
export function ownersOf<T extends Named>(path: string, find: Finder<T>): T[] {
  const owners = find(stemOf(path));
  const other = owners.find(({ name }) => name !== owners[0]!.name);
  if (!other) return owners;
  const both = `${quoted(owners[0]!.title)} and ${quoted(other.title)}`;
  throw new CaseError(path, `its name fits both ${both}. Give the file the exact name of one.`);
}
