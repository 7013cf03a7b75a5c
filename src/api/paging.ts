// Reads a paged list whole.
import * as z from "zod";
import { ApiError } from "./http/errors";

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
 * Pages are read in order, because rows added meanwhile then only repeat others and hide none. The order
 * of rows is not promised, though, so a list that comes up short is read again.
 */
export async function allPages<T extends { slug: string }>(
  page: (number: number) => Promise<Page<T>>,
  first?: Page<T>,
): Promise<T[]> {
  const rows = new Map<string, T>();
  for (let pass = 0; pass < 5; pass++) {
    let expected = Infinity;
    for (let number = 1, seen = 0; ; number++) {
      const { count, results } = pass === 0 && number === 1 && first ? first : await page(number);
      if (count > MAX_ROWS)
        throw new ApiError(`The list has ${count} rows; the limit is ${MAX_ROWS}.`, "refused");
      for (const row of results ?? []) rows.set(row.slug, row);
      expected = Math.min(expected, count);
      seen += results?.length ?? 0;
      if (seen >= count || !results?.length) break;
    }
    if (rows.size >= expected) return [...rows.values()];
  }
  throw new ApiError("The server's list kept changing while its pages were read. Try again.", "refused");
}
