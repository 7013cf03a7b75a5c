// Some writes are done only when reads show them, since other stacks and later runs have no state to tell them.
import { ApiError } from "../../src/api/http/errors";

/** The write stands whatever comes of the read, so a failure only gives undefined. */
export function readBack<T>(read: Promise<T>): Promise<T | undefined> {
  return read.catch((thrown: unknown) => (thrown instanceof ApiError ? undefined : Promise.reject(thrown)));
}
