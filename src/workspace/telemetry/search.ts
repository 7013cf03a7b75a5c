// The time window, the search expression and the cursor of the search routes.
import * as z from "zod";
import { parseSearchExpression } from "../../languages/filter";
import { checked, filterRefusal, invalid, Refusal } from "../errors";
import { jsonOf, type Call } from "../http";
import { instantSchema, pageSizeSchema } from "../listing";
import type { Readings } from "../readings";
import type { Entry } from "./retained";

const HOUR_MS = 3_600_000;
const MAX_WINDOW_HOURS = 750;

/** What a route searches. */
export interface Table {
  fields: ReadonlySet<string>;
  /** At least those that meet all of these terms. */
  entries(conjuncts: string[]): Entry[];
}

export interface Found {
  from: number;
  to: number;
  entries: Entry[];
}

const windowSchema = z.object({ from: instantSchema.optional(), to: instantSchema.optional() });
const expressionSchema = z.object({ search_expression: z.string().nullish() });
const feedSchema = z.object({
  page_size: pageSizeSchema,
  cursor: z
    .string()
    .regex(/^\d+_\d+$/, "must be the cursor of an earlier page")
    .optional(),
});

export function checkField({ fields }: Table, field: string): void {
  if (fields.has(field)) return;
  throw new Refusal(
    400,
    "SEARCH_BAD_REQUEST",
    `Unknown field '${field}'. The fields are: ${[...fields].join(", ")}`,
  );
}

function matching(table: Table, expression: string): Entry[] {
  if (expression.trim() === "") return table.entries([]);
  try {
    const { terms, conjuncts, matches } = parseSearchExpression(expression);
    for (const term of terms) if (term.kind === "comparison") checkField(table, term.key.split("[")[0]!);
    return table.entries(conjuncts).filter(({ row }) => matches(row));
  } catch (error) {
    throw filterRefusal(error);
  }
}

/** The window includes its start and not its end. */
export function find(table: Table, call: Call, readings: Readings): Found {
  const query = checked(windowSchema, Object.fromEntries(call.url.searchParams), "query", readings);
  const { to = Date.now() + 1, from = to - HOUR_MS } = query;
  if (from > to) throw invalid("'from' is after 'to'");
  if (to - from > MAX_WINDOW_HOURS * HOUR_MS)
    throw invalid(`The time range must be at most ${MAX_WINDOW_HOURS} hours`);
  const expression = checked(expressionSchema, jsonOf(call), "body", readings).search_expression ?? "";
  return { from, to, entries: matching(table, expression).filter(({ time }) => time >= from && time < to) };
}

/** Newest first. A cursor names the last entry given, so what arrives meanwhile shifts nothing. */
export function feed(table: Table, call: Call, readings: Readings): object {
  const { page_size, cursor } = checked(
    feedSchema,
    Object.fromEntries(call.url.searchParams),
    "query",
    readings,
  );
  const [time = Infinity, serial = 0] = cursor?.split("_").map(Number) ?? [];
  const rest = find(table, call, readings)
    .entries.filter((entry) => entry.time < time || (entry.time === time && entry.serial < serial))
    .sort((a, b) => b.time - a.time || b.serial - a.serial);
  const results = rest.slice(0, page_size).map(({ row }) => row);
  const last = rest.length > page_size ? rest[page_size - 1] : undefined;
  if (!last && readings.nulls === "omitted") return results.length > 0 ? { results } : {};
  if (!last) return { results, next: null, cursor: null };
  const next = new URL(call.url);
  next.searchParams.set("cursor", `${last.time}_${last.serial}`);
  return { results, next: next.href, cursor: next.searchParams.get("cursor") };
}
