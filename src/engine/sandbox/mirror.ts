// A copy of the file system in a scratch folder, made of links. Only the folders that hold configuration
// and those above them are real, so every relative path leads where it does in the user's own folder.
import {
  accessSync,
  constants,
  lstatSync,
  mkdirSync,
  readdirSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

/** What the engine keeps beside the configuration. None of it may be read or written. */
const ENGINE_FILES = /^(\.terraform(\..*)?|terraform\.d|(terraform|errored)\.tfstate.*)$/;

/** A folder above the project may be one that we can pass through but not list. */
function entriesOf(dir: string): string[] {
  try {
    accessSync(dir, constants.R_OK);
  } catch {
    return [];
  }
  return readdirSync(dir);
}

function removeLink(path: string): void {
  if (lstatSync(path, { throwIfNoEntry: false })) unlinkSync(path);
}

/** A folder that must be edited in several ways also lies in further copies of the file system. */
export function placeOfCopy(dir: string, copy: number): string {
  return copy === 0 ? dir : `/.evalform-copy-${copy}${dir}`;
}

export function originalOf(place: string): string {
  return place.replace(/^\/\.evalform-copy-\d+(\/|$)/, "/");
}

export class Mirror {
  private readonly real = new Set<string>();

  constructor(private readonly root: string) {}

  /** Makes the mirror of `dir` a folder that is ours to write in, and gives its path. */
  open(dir: string): string {
    const path = join(this.root, dir);
    if (this.real.has(dir)) return path;
    this.real.add(dir);
    if (dirname(dir) !== dir) this.open(dirname(dir));
    removeLink(path);
    mkdirSync(path);
    for (const name of entriesOf(originalOf(dir))) {
      if (!ENGINE_FILES.test(name)) symlinkSync(join(originalOf(dir), name), join(path, name));
    }
    return path;
  }

  write(dir: string, name: string, text: string): void {
    const path = join(this.open(dir), name);
    // Writing through the link would change the user's file.
    removeLink(path);
    writeFileSync(path, text);
  }
}
