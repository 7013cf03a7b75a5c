// The newest records, in bounded memory and, if there is a file, bounded disk. They are kept in two
// generations: when the young one is full it replaces the old one.
import { appendFileSync, existsSync, readFileSync, renameSync, truncateSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { parseLine } from "../journal";

export const GENERATION = { bytes: 32 * 1024 * 1024, records: 50_000 };
const HEADER = { format: "evalform-telemetry", version: 1 };
const headerSchema = z.object({ format: z.literal(HEADER.format), version: z.literal(HEADER.version) });

export type Row = Record<string, unknown>;

/** A record as it is searched. */
export interface Entry {
  /** In milliseconds. */
  time: number;
  /** Rises with arrival, and so orders the entries of one millisecond. */
  serial: number;
  row: Row;
}

/** `shelves` names the lists in which a search finds it. */
export type Indexed = Omit<Entry, "serial"> & { shelves: string[] };

class Generation {
  readonly shelves = new Map<string, Entry[]>();
  records = 0;
  bytes = 0;
}

export class Retained<T> {
  private old = new Generation();
  private young = new Generation();
  private serial = 0;

  constructor(
    private readonly file: string | undefined,
    private readonly schema: z.ZodType<T>,
    private readonly index: (record: T) => Indexed,
  ) {
    if (file === undefined) return;
    this.load(`${file}.old`);
    this.age();
    this.load(file);
  }

  entries(shelf: string): Entry[] {
    return (this.old.shelves.get(shelf) ?? []).concat(this.young.shelves.get(shelf) ?? []);
  }

  /** `line` is the record as JSON. */
  add(batch: { record: T; line: string }[]): void {
    let unsaved = "";
    for (const { record, line } of batch) {
      if (this.young.bytes + line.length > GENERATION.bytes || this.young.records >= GENERATION.records) {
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
    const { time, row, shelves } = this.index(record);
    const entry = { time, row, serial: this.serial++ };
    for (const shelf of shelves) {
      if (!this.young.shelves.get(shelf)?.push(entry)) this.young.shelves.set(shelf, [entry]);
    }
    this.young.records += 1;
    this.young.bytes += line.length;
  }

  private age(): void {
    [this.old, this.young] = [this.young, new Generation()];
  }

  private append(lines: string): void {
    if (this.file === undefined) return;
    // Spans hold conversations, so only their owner may read them.
    if (!existsSync(this.file))
      writeFileAtomic.sync(this.file, `${JSON.stringify(HEADER)}\n`, { mode: 0o600 });
    appendFileSync(this.file, lines);
  }

  private load(file: string): void {
    if (!existsSync(file)) return;
    const refusal = (why: string): Error =>
      new Error(`${file} ${why}. It was left as it is. Move it away to go on without it.`);
    const bytes = readFileSync(file);
    const [header = "", ...lines] = new TextDecoder().decode(bytes).split("\n");
    if (!parseLine(header, headerSchema)) throw refusal("is damaged, or from a newer evalform");
    for (const [index, line] of lines.entries()) {
      const record = line.trim() === "" ? undefined : parseLine(line, this.schema);
      if (record) this.keep(record, line);
      if (record !== null) continue;
      if (index < lines.length - 1) throw refusal(`is damaged at line ${index + 2}`);
      // A write that was cut off would spoil the next one.
      return truncateSync(file, bytes.lastIndexOf("\n") + 1);
    }
    if (lines.at(-1) !== "") appendFileSync(file, "\n");
  }
}
