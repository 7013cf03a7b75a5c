// The newest records, in bounded memory and, if there is a file, bounded disk. They are kept in two
// generations: when the young one is full it replaces the old one.
import { appendFileSync, existsSync, readFileSync, renameSync, truncateSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import type * as z from "zod";
import { parseLine } from "../journal";

export const GENERATION = { bytes: 32 * 1024 * 1024, records: 50_000 };
const HEADER = JSON.stringify({ format: "evalform-telemetry", version: 1 });

export type Row = Record<string, unknown>;

/** A record as it is searched. */
export interface Entry {
  /** In milliseconds. */
  time: number;
  /** Rises with arrival, and so orders the entries of one millisecond. */
  serial: number;
  row: Row;
}

export class Retained<T> {
  private old: Entry[] = [];
  private young: Entry[] = [];
  private youngBytes = 0;
  private serial = 0;

  constructor(
    private readonly file: string | undefined,
    private readonly schema: z.ZodType<T>,
    private readonly index: (record: T) => Omit<Entry, "serial">,
  ) {
    if (file === undefined) return;
    this.load(`${file}.old`);
    this.age();
    this.load(file);
  }

  entries(): Entry[] {
    return this.old.concat(this.young);
  }

  /** `line` is the record as JSON. */
  add(batch: { record: T; line: string }[]): void {
    let unsaved = "";
    for (const { record, line } of batch) {
      if (this.youngBytes + line.length > GENERATION.bytes || this.young.length >= GENERATION.records) {
        this.append(unsaved);
        unsaved = "";
        if (this.file !== undefined) renameSync(this.file, `${this.file}.old`);
        this.age();
      }
      unsaved += `${line}\n`;
      this.keep(record, line);
    }
    this.append(unsaved);
  }

  private keep(record: T, line: string): void {
    this.young.push({ ...this.index(record), serial: this.serial++ });
    this.youngBytes += line.length;
  }

  private age(): void {
    [this.old, this.young, this.youngBytes] = [this.young, [], 0];
  }

  private append(lines: string): void {
    if (this.file === undefined) return;
    // Spans hold conversations, so only their owner may read them.
    if (!existsSync(this.file)) writeFileAtomic.sync(this.file, `${HEADER}\n`, { mode: 0o600 });
    appendFileSync(this.file, lines);
  }

  private load(file: string): void {
    if (!existsSync(file)) return;
    const refusal = (why: string): Error =>
      new Error(`${file} ${why}. It was left as it is. Move it away to go on without it.`);
    const bytes = readFileSync(file);
    const whole = bytes.lastIndexOf("\n") + 1;
    const [header, ...lines] = bytes.toString("utf8", 0, whole).split("\n");
    if (header?.trim() !== HEADER) throw refusal("is damaged, or from a newer evalform");
    for (const [index, line] of lines.entries()) {
      const record = line.trim() === "" ? undefined : parseLine(line, this.schema);
      if (record === null) throw refusal(`is damaged at line ${index + 2}`);
      if (record) this.keep(record, line);
    }
    // A write that was cut off would spoil the next one.
    if (whole < bytes.length) truncateSync(file, whole);
  }
}
