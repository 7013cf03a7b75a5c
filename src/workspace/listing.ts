// Search, order and pages of the two lists.
import * as z from "zod";
import { compareText } from "../model/text";
import { Refusal } from "./errors";
import type { Readings } from "./readings";

export const pageSizeSchema = z.coerce.number().int().min(0).max(100).default(50);
export const instantSchema = z.iso
  .datetime({ offset: true, error: "must be ISO 8601 with a zone" })
  .transform(Date.parse);

export const listQuerySchema = z.object({
  q: z.string().default(""),
  page: z.coerce.number().int().min(1).default(1),
  page_size: pageSizeSchema,
});

/** Case-insensitive substring search, as it is or as an unescaped SQL `ILIKE '%q%'` would do it. */
export function searchFor(q: string, readings: Readings): (text: string | null) => boolean {
  const wanted = q.toLowerCase();
  if (readings.searchWildcards === "literal") return (text) => (text ?? "").toLowerCase().includes(wanted);

  // One pattern for each stretch between two %, so that nothing can backtrack.
  const literal = (token: string): string => `\\u{${[...token].at(-1)!.codePointAt(0)!.toString(16)}}`;
  const stretches = (wanted.match(/(?:\\.|[^%])+/gsu) ?? []).map(
    (stretch) =>
      new RegExp(
        stretch.replace(/\\?./gsu, (token) => (token === "_" ? "." : literal(token))),
        "su",
      ),
  );
  return (text) => {
    let rest = (text ?? "").toLowerCase();
    return stretches.every((stretch) => {
      const found = stretch.exec(rest);
      if (found) rest = rest.slice(found.index + found[0].length);
      return found;
    });
  };
}

/** `rows` come in order of creation. */
export function pageOf<Row extends { updated_at: string }>(
  rows: Row[],
  { page, page_size }: z.infer<typeof listQuerySchema>,
  url: URL,
  readings: Readings,
  show: (row: Row) => unknown,
): object {
  const ordered = readings.listOrder === "oldest-first" ? rows : rows.toReversed();
  if (readings.listOrder === "last-updated-first")
    ordered.sort((a, b) => compareText(b.updated_at, a.updated_at));
  const results = ordered.slice((page - 1) * page_size, page * page_size).map(show);
  if (page > 1 && results.length === 0 && readings.pastLastPage === "refused") {
    throw new Refusal(404, null, "Invalid page");
  }
  const link = (to: number): string => {
    const target = new URL(url);
    target.searchParams.set("page", String(to));
    return target.href;
  };
  const none = readings.nulls === "echoed" ? null : undefined;
  return {
    count: rows.length,
    results: results.length > 0 || readings.nulls === "echoed" ? results : undefined,
    next: page_size > 0 && page * page_size < rows.length ? link(page + 1) : none,
    previous: page > 1 ? link(page - 1) : none,
  };
}
