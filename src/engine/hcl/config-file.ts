// One configuration file, and edits to it that keep every line where it is.
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { readJson, withoutLastCommas } from "./json";
import { readNative } from "./native";
import type { Expression, Item, TextRange } from "./syntax";

export class ConfigFile {
  readonly items: Item[];
  readonly isWellFormed: boolean;
  private readonly source: string;
  private edits = new Map<number, TextRange & { text: string; close: string }>();

  /** Needs `loadGrammar`. */
  constructor(
    readonly dir: string,
    readonly name: string,
  ) {
    const bytes = readFileSync(join(dir, name));
    this.source = bytes.toString();
    const items = isUtf8(bytes)
      ? (this.isJson ? readJson : readNative)(this.source, relative(".", join(dir, name)))
      : null;
    this.items = items ?? [];
    this.isWellFormed = items !== null;
  }

  /** The same file, not parsed again, for edits of its own. */
  unedited(): ConfigFile {
    return Object.assign(Object.create(ConfigFile.prototype) as ConfigFile, this, { edits: new Map() });
  }

  get isJson(): boolean {
    return this.name.endsWith(".json");
  }

  textOf({ start, end }: TextRange): string {
    return this.source.slice(start, end);
  }

  placeOf({ start }: TextRange): string {
    return `${relative(".", join(this.dir, this.name))}:${this.source.slice(0, start).split("\n").length}`;
  }

  replace({ start, end }: TextRange, text: string, close = ""): void {
    this.edits.set(start, { start, end, text, close });
  }

  /** Only parentheses let `code` run over the lines of what it replaces. */
  substitute(expression: Expression, code: string): void {
    if (expression.isJson) this.replace(expression, `"\${${code}}"`);
    else if (this.textOf(expression).includes("\n")) this.replace(expression, `(${code}`, ")");
    else this.replace(expression, code);
  }

  remove(item: Item): void {
    this.replace(item, item.filler ?? "");
  }

  isRemoved({ start, end }: Item): boolean {
    return this.edits.get(start)?.end === end;
  }

  /** Null when nothing was edited. */
  edited(): string | null {
    if (this.edits.size === 0) return null;
    let result = "";
    let position = 0;
    for (const { start, end, text, close } of [...this.edits.values()].sort((a, b) => a.start - b.start)) {
      // An edit inside of what is gone.
      if (start < position) continue;
      const blank = this.source.slice(start, end).replace(/[^\n]/g, " ");
      const covered = Math.min(text.length, `${blank}\n`.indexOf("\n"));
      result += this.source.slice(position, start) + text + blank.slice(covered) + close;
      position = end;
    }
    result += this.source.slice(position);
    return this.isJson ? withoutLastCommas(result) : result;
  }
}
