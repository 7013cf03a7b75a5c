// The workspace's file: a header, then one line for each change. A write costs one line however much is
// stored. The header counts the lines, which tells a file that lost its end from a write that was cut off.
import {
  closeSync,
  existsSync,
  fdatasyncSync,
  openSync,
  readFileSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { changeSchema, Store, type Change } from "./store";

const FORMAT = "evalform-workspace";
const VERSION = 1;

const versionSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });
const headerSchema = z.object({ workspace_id: z.string(), changes: z.int() });

/** Null for a line that is not JSON of that shape. */
export function parseLine<T>(line: string, schema: z.ZodType<T>): T | null {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return null;
  }
}

function readStore(file: string): Store {
  const refusal = (why: string, remedy = "Restore it, or move it away to start an empty workspace."): Error =>
    new Error(`${file} ${why}. It was left as it is. ${remedy}`);
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file), { stream: true });
  } catch (error) {
    throw refusal(`cannot be read (${(error as Error).message})`);
  }
  const lines = text.split("\n").map((line, index) => ({ line, number: index + 1 }));
  const [first, ...rest] = lines.filter(({ line }) => line.trim() !== "");

  const version = parseLine(first?.line ?? "", versionSchema)?.version;
  if (version !== undefined && version > VERSION) {
    throw refusal(`has format ${version}, and this evalform reads format ${VERSION}`, "Upgrade evalform.");
  }
  const header = version && parseLine(first!.line, headerSchema);
  if (!header) throw refusal("is damaged: its first line is not the header of a local workspace");

  const store = new Store(header.workspace_id);
  for (const [index, { line, number }] of rest.entries()) {
    const change = parseLine(line, changeSchema);
    const neverAcknowledged = index >= header.changes && number === lines.length;
    if (change) store.commit(change);
    else if (!neverAcknowledged) throw refusal(`is damaged at line ${number}`);
  }
  if (rest.length < header.changes)
    throw refusal(`is damaged: it has ${rest.length} of its ${header.changes} changes`);
  return store;
}

export class Journal {
  readonly store: Store;
  private descriptor?: number;
  private changes = 0;
  private stamp: string;

  constructor(
    private readonly file: string,
    idIfNew: string,
  ) {
    const exists = existsSync(file);
    this.store = exists ? readStore(file) : new Store(idIfNew);
    if (!exists) this.rewrite();
    this.stamp = this.stampNow();
    this.store.save = (change) => this.append(change);
  }

  close(): void {
    this.release();
    this.store.save = () => {
      throw new Error("The local workspace is closed.");
    };
  }

  private append(change: Change): void {
    if (this.stamp !== this.stampNow()) {
      throw new Error(
        `${this.file} was changed by another program, so nothing was saved. Start again to read it.`,
      );
    }
    const kept = this.store.scorers.size + this.store.pipelines.size;
    try {
      if (this.descriptor === undefined || this.changes > 2 * kept + 1000) this.rewrite();
      writeFileSync(this.descriptor!, `${JSON.stringify(change)}\n`);
      fdatasyncSync(this.descriptor!);
      this.changes += 1;
      writeSync(this.descriptor!, this.header(), 0);
    } catch (error) {
      // The next write then starts from a whole file.
      this.release();
      throw new Error(`${this.file} could not be saved (${(error as Error).message}).`);
    } finally {
      this.stamp = this.stampNow();
    }
  }

  /** Leaves out what later changes have replaced, and an editor's marks. */
  private rewrite(): void {
    this.release();
    const { scorers, pipelines } = this.store;
    const changes: Change[] = [
      ...[...scorers.values()].map((scorer) => ({ scorer })),
      ...[...pipelines.values()].map((pipeline) => ({ pipeline })),
    ];
    this.changes = changes.length;
    writeFileAtomic.sync(
      this.file,
      this.header() + changes.map((change) => `${JSON.stringify(change)}\n`).join(""),
    );
    this.descriptor = openSync(this.file, "r+");
    // Moves to the end. In append mode, the header could not be written in place.
    readFileSync(this.descriptor);
  }

  /** Always of one length. */
  private header(): string {
    const fixed = JSON.stringify({ format: FORMAT, version: VERSION, workspace_id: this.store.workspaceId });
    return `${fixed.slice(0, -1)},"changes":${String(this.changes).padStart(10)}}\n`;
  }

  private stampNow(): string {
    const stats = statSync(this.file, { throwIfNoEntry: false });
    return `${stats?.ino} ${stats?.size}`;
  }

  private release(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}
