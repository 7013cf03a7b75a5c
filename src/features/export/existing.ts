// What the folder's code declares already. It is read as text, since running it needs packages and state,
// so only names and ids that are written out are seen.
import { normalText } from "../../model/text";
import type { Identity, Kind } from "./model";

export interface Declaration {
  kind: Kind;
  name: string;
  file: string;
}

const STRING = String.raw`("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')`;
const OPENING = /\bresource\s+"evalform_(?:scorer|live_eval)"|\bnew\s+(?:Scorer|LiveEval)\(/;
const NAME = new RegExp(String.raw`\bname\s*[=:]\s*${STRING}`);
const IMPORT = new RegExp(String.raw`(?:\bid\s*=\s*|\.importFrom\(\s*)${STRING}`, "g");
const COMMENT_LINE = /^[ \t]*(#|\/\/).*/gm;

function unquoted(literal: string): string {
  return normalText(literal.slice(1, -1).replace(/\\(["'\\])/g, "$1"));
}

export class ExistingCode {
  readonly declarations: Declaration[] = [];
  private readonly files = new Map<string, string>();
  private readonly labels = new Set<string>();

  /** `sources` holds each file's text by its path. */
  constructor(sources: Record<string, string>) {
    for (const [file, source] of Object.entries(sources)) {
      const code = source.replace(COMMENT_LINE, "");
      for (const [, label = ""] of code.matchAll(/["'](\w+)["']/g)) this.labels.add(label);
      for (const [, id = ""] of code.matchAll(IMPORT)) this.files.set(`import ${unquoted(id)}`, file);
      for (const block of code.split(new RegExp(`(?=${OPENING.source})`))) {
        const [opening, name] = [OPENING.exec(block)?.[0], NAME.exec(block)?.[1]];
        if (!opening || !name) continue;
        const kind = /scorer/i.test(opening) ? "Scorer" : "Live eval";
        this.declarations.push({ kind, name: unquoted(name), file });
        this.files.set(`${kind} ${unquoted(name)}`, file);
      }
    }
  }

  /** The file that imports this object or declares one of its name. */
  fileOf({ kind, name, id }: Identity): string | undefined {
    return this.files.get(`import ${id}`) ?? this.files.get(`${kind} ${normalText(name)}`);
  }

  hasLabel(label: string): boolean {
    return this.labels.has(label);
  }
}
