// Reads a paged list whole.
import * as z from "zod";
import { ApiError } from "./http/errors";
import { say } from "../model/words";

export const PAGE_SIZE = 100;
const MAX_ROWS = 100_000;

export interface Page<T> {
  count: number;
  results?: T[] | null;
}

export function pageOf<T>(row: z.ZodType<T>): z.ZodType<Page<T>> {
  return z.object({ count: z.number(), results: z.array(row).nullish() });
}

/**
 * Gives every row that is in the list throughout. A row added meanwhile moves others to later pages, which reading
 * forwards still finds. A deleted one moves them to earlier pages, which reading backwards does; the count need not
 * show it. The order of rows is not promised either, so a list that comes up short is read again.
 */
export async function allPages<T extends { slug: string }>(
  page: (number: number) => Promise<Page<T>>,
  first?: Page<T>,
): Promise<T[]> {
  const rows = new Map<string, T>();
  let expected = Infinity;
  async function read(number: number, given?: Page<T>): Promise<Page<T>> {
    const reply = given ?? (await page(number).catch((error: unknown) => pastTheEnd<T>(error, number)));
    if (reply.count > MAX_ROWS)
      throw new ApiError(say`The list has ${reply.count} rows; the limit is ${MAX_ROWS}.`, "refused");
    for (const row of reply.results ?? []) rows.set(row.slug, row);
    expected = Math.min(expected, reply.count);
    return reply;
  }

  for (let pass = 0; pass < 5; pass++) {
    const earlier: number[] = [];
    for (let number = 1, seen = 0; ; earlier.unshift(number++)) {
      const { count, results } = await read(number, pass === 0 && number === 1 ? first : undefined);
      seen += results?.length ?? 0;
      if (seen >= count || !results?.length) break;
    }
    // Most lists hold still, and one round of requests shows that.
    const found = rows.size;
    await Promise.all(earlier.map((number) => read(number)));
    if (rows.size > found) for (const number of earlier) await read(number);
    if (rows.size >= expected) return [...rows.values()];
  }
  throw new ApiError(say`The server's list kept changing while its pages were read. Try again.`, "refused");
}

/** A server may refuse the page that a list has just lost. */
function pastTheEnd<T>(error: unknown, number: number): Page<T> {
  if (number > 1 && error instanceof ApiError && error.status === 404) return { count: MAX_ROWS };
  throw error;
}
