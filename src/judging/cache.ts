// Answers that are paid for, on disk: a file for each day, and a line for each answer.
import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Verdict } from "./verdict";

/** An alias such as `-latest` moves, and each answer is one draw of a noisy judge. */
const KEPT_MS = 7 * 86_400_000;
const FILE_NAME = /^answers-(\d{4}-\d\d-\d\d)\.txt$/;
const CIPHER = "aes-256-gcm";
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

/**
 * The 64 bytes of a request's SHA-512. The first half finds its answer and the second encrypts it, so only who has the
 * request can read the answer: a reason may quote a sensitive prompt or a user's words, and CI shares its caches.
 */
export type RequestHash = Buffer;

const nameOf = (hash: RequestHash): string => hash.toString("base64url", 0, 32);
const keyOf = (hash: RequestHash): Buffer => hash.subarray(32);

export class AnswerCache {
  private readonly sealed = new Map<string, string>();
  private readonly file: string;
  private prepared = false;
  /** Why answers could not be read or kept. A run goes on without them. */
  trouble: Error | null = null;

  constructor(
    private readonly folder: string,
    now: Date = new Date(),
  ) {
    this.file = join(folder, `answers-${now.toISOString().slice(0, 10)}.txt`);
    try {
      for (const name of readdirSync(folder).sort()) {
        const day = FILE_NAME.exec(name)?.[1];
        if (day === undefined) continue;
        if (now.getTime() - Date.parse(day) > KEPT_MS) rmSync(join(folder, name), { force: true });
        else this.load(join(folder, name));
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") this.trouble = error as Error;
    }
  }

  /** A line that is torn or altered is no answer. */
  get(hash: RequestHash): Verdict | undefined {
    const sealed = this.sealed.get(nameOf(hash));
    if (sealed === undefined) return undefined;
    try {
      const bytes = Buffer.from(sealed, "base64url");
      const nonce = bytes.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv(CIPHER, keyOf(hash), nonce, { authTagLength: TAG_BYTES });
      decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      const text = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES), undefined, "utf8");
      return JSON.parse(text + decipher.final("utf8")) as Verdict;
    } catch {
      return undefined;
    }
  }

  /** Writes at once, so that an interrupted run keeps it. */
  set(hash: RequestHash, verdict: Verdict): void {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, keyOf(hash), nonce);
    const bytes = [nonce, cipher.update(JSON.stringify(verdict)), cipher.final(), cipher.getAuthTag()];
    try {
      if (!this.prepared) {
        mkdirSync(this.folder, { recursive: true });
        writeFileSync(join(this.folder, ".gitignore"), "*\n");
        this.prepared = true;
      }
      // The line end comes first, so that a torn line does not spoil the next.
      appendFileSync(this.file, `\n${nameOf(hash)} ${Buffer.concat(bytes).toString("base64url")}`);
    } catch (error) {
      this.trouble = error as Error;
    }
  }

  private load(file: string): void {
    for (const line of readFileSync(file, "latin1").split("\n")) {
      const [name, sealed] = line.split(" ");
      if (sealed) this.sealed.set(name!, sealed);
    }
  }
}
