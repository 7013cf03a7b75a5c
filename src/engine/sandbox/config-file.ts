// One configuration file, and edits to it that keep every line where it is.
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { outlineHcl } from "./hcl";
import type { Item, Outline, Span } from "./item";
import { outlineJson } from "./json";

export interface Reference extends Span {
  /** Such as `["aws_s3_bucket", "logs", "arn"]`, or `["provider", "aws"]` for a call of its function. */
  parts: string[];
}

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]*`;
const REFERENCE = new RegExp(
  String.raw`(?<![\p{L}\p{N}_.])(?:provider::(${NAME})::${NAME}\(|${NAME}(?:\.${NAME})*)`,
  "gu",
);

export class ConfigFile {
  private readonly source: string;
  /** Null for a file that is not well formed. */
  private readonly outline: Outline | null;
  private readonly edits = new Map<number, Span & { text: string }>();

  constructor(
    readonly dir: string,
    readonly name: string,
  ) {
    const bytes = readFileSync(join(dir, name));
    this.source = bytes.toString();
    this.outline = isUtf8(bytes) ? (this.isJson ? outlineJson : outlineHcl)(this.source) : null;
  }

  get isJson(): boolean {
    return this.name.endsWith(".json");
  }

  get isWellFormed(): boolean {
    return this.outline !== null;
  }

  get items(): Item[] {
    return this.outline?.items ?? [];
  }

  textOf({ start, end }: Span): string {
    return this.source.slice(start, end);
  }

  placeOf({ start }: Span): string {
    return `${relative(".", join(this.dir, this.name))}:${this.source.slice(0, start).split("\n").length}`;
  }

  referencesIn({ start, end }: Span): Reference[] {
    return [...this.outline!.mask.slice(start, end).matchAll(REFERENCE)].map(
      ({ 0: text, 1: provider, index }) => ({
        parts: provider ? ["provider", provider] : text.split("."),
        start: start + index,
        end: start + index + text.length,
      }),
    );
  }

  replace({ start, end }: Span, text: string): void {
    this.edits.set(start, { start, end, text });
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
    for (const { start, end, text } of [...this.edits.values()].sort((a, b) => a.start - b.start)) {
      // An edit inside of what is gone.
      if (start < position) continue;
      const blank = this.source.slice(start, end).replace(/[^\n]/g, " ");
      const covered = Math.min(text.length, `${blank}\n`.indexOf("\n"));
      result += this.source.slice(position, start) + text + blank.slice(covered);
      position = end;
    }
    return this.outline!.tidy(result + this.source.slice(position));
  }
}
