import { TemplateError, type Position } from "../errors";
import { MAX_SOURCE_LENGTH } from "../limits";

/** A template's text as Jinja2 reads it: LF line ends, and one final line end dropped. */
export class Source {
  readonly text: string;
  /** Positions are mostly asked for in order, so each search goes on from the last. */
  private last = { offset: 0, line: 1, column: 1 };

  constructor(written: string) {
    if (written.length > MAX_SOURCE_LENGTH) {
      throw new TemplateError(`The template has more than ${MAX_SOURCE_LENGTH} characters`, this.last);
    }
    const text = written.replace(/\r\n?/g, "\n");
    this.text = text.endsWith("\n") ? text.slice(0, -1) : text;
  }

  position(target: number): Position {
    let { offset, line, column } = target < this.last.offset ? { offset: 0, line: 1, column: 1 } : this.last;
    while (offset < target) {
      const code = this.text.codePointAt(offset) ?? 0;
      offset += code > 0xffff ? 2 : 1;
      line += Number(code === 10);
      column = code === 10 ? 1 : column + 1;
    }
    this.last = { offset, line, column };
    return { line, column };
  }

  error(message: string, offset: number): TemplateError {
    return new TemplateError(message, this.position(offset));
  }
}
