// What could not be read, said once for each kind of thing.
import { ApiError } from "../../api/http/errors";

export class Notes {
  private readonly texts = new Map<string, string>();

  get all(): string[] {
    return [...this.texts.values()];
  }

  add(text: string, about = text): void {
    this.texts.set(about, text);
  }

  /** A key may read live evals and not their results, and what it can read is still worth showing. */
  async orNull<T>(what: string, reading: Promise<T>): Promise<T | null> {
    try {
      return await reading;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.add(`${what} could not be read: ${error.message}`, what);
      return null;
    }
  }
}
