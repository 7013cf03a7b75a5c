import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { cleanText } from "../model/text";

/** A Jinja2 prompt template that is kept in a file. */
export class Prompt {
  /**
   * Reads a UTF-8 file. A byte order mark, CRLF line ends and decomposed accents make no difference.
   *
   * @param path Absolute, or relative to the folder that the app runs in: the one with cdktf.json.
   */
  static fromFile(path: string): Prompt {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
      throw new Error(`There is no prompt file at ${resolve(path)}.`);
    }
    const bytes = readFileSync(path);
    // UTF-16 without a byte order mark can pass for UTF-8, but for its zero bytes.
    if (!isUtf8(bytes) || bytes.includes(0)) {
      const cause = isUtf8(bytes) ? "is not UTF-8 text: it holds zero bytes" : "is not UTF-8";
      throw new Error(`The prompt file ${path} ${cause}. Save it again with that encoding.`);
    }
    return new Prompt(cleanText(bytes.toString()), path);
  }

  private constructor(
    readonly text: string,
    readonly path: string,
  ) {}
}
