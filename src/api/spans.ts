// A bounded sample of the spans that a workspace has stored.
import * as z from "zod";
import { FIELD_ATTRIBUTES } from "../model/span-fields";
import type { Transport } from "./http/transport";
import { OBSERVABILITY } from "./client";
import { PAGE_SIZE } from "./paging";

/** The most spans that are read, give or take one for each slice. */
export const SPAN_CAP = 5_000;
/** A search gives the newest spans first, so the window is cut up to hear from every time of day. */
const SLICES = 24;

type Value = string | number | string[];

export interface StoredSpan {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  startTime?: string;
  resourceAttributes: Record<string, Value>;
  scopeAttributes: Record<string, Value>;
  spanAttributes: Record<string, Value>;
}

const stringMap = z.record(z.string(), z.string());
const column = z.union([z.string(), z.number(), z.array(z.string())]);

const storedSpan = z
  .looseObject({
    trace_id: z.string(),
    span_id: z.string(),
    parent_span_id: z.string().nullish(),
    span_name: z.string(),
    start_time: z.string().optional(),
    resource_attributes: stringMap,
    span_attributes: stringMap,
  })
  .transform((row): StoredSpan => {
    // The maps hold text alone, and may lack what has a column. A column has the type, but filler when unset.
    const spanAttributes: Record<string, Value> = { ...row.span_attributes };
    for (const [field, key] of FIELD_ATTRIBUTES) {
      const value = column.safeParse(row[field]).data;
      const mapped = row.span_attributes[key] ?? row.resource_attributes[key];
      if (value === undefined || (typeof value === "string" && mapped !== undefined)) continue;
      if (typeof value === "number" ? value !== 0 || Number(mapped) === 0 : value.length > 0)
        spanAttributes[key] = value;
    }
    const {
      trace_id: traceId,
      span_id: spanId,
      span_name: name,
      start_time: startTime,
      resource_attributes: resourceAttributes,
    } = row;
    const parentSpanId = row.parent_span_id ?? undefined;
    return {
      traceId,
      spanId,
      parentSpanId,
      name,
      startTime,
      resourceAttributes,
      scopeAttributes: {},
      spanAttributes,
    };
  });

const feed = z.object({
  spans: z.object({ results: z.array(storedSpan).nullish(), cursor: z.string().nullish() }),
});
const counted = z.object({ data: z.array(z.object({ metric_value: z.number().nullish() })) });

export interface Slice {
  from: string;
  to: string;
}

export async function countSpans(transport: Transport, slice: Slice): Promise<number> {
  const body = { metric: { measure: "span_id", aggregation: "count" } };
  const path = `${OBSERVABILITY}/spans/aggregate`;
  const { data } = await transport.send({ method: "POST", path, query: { ...slice }, body, reply: counted });
  return data[0]?.metric_value ?? 0;
}

async function newestSpans(transport: Transport, slice: Slice, wanted: number): Promise<StoredSpan[]> {
  const spans: StoredSpan[] = [];
  for (let cursor: string | undefined; spans.length < wanted;) {
    const query = { ...slice, page_size: Math.min(PAGE_SIZE, wanted - spans.length), cursor };
    const path = `${OBSERVABILITY}/spans/search`;
    const page = (await transport.send({ method: "POST", path, query, body: {}, reply: feed })).spans;
    spans.push(...(page.results ?? []));
    if (!page.cursor || !page.results?.length) break;
    cursor = page.cursor;
  }
  return spans;
}

/** Hands over spans of the last `seconds`, oldest slice first, each with the number in its slice that it stands for. */
export async function sampleSpans(
  transport: Transport,
  seconds: number,
  visit: (span: StoredSpan, weight: number, slice: Slice) => void,
  cap = SPAN_CAP,
): Promise<{ read: number; total: number; seconds: number }> {
  const now = Date.now() + 1;
  const edge = (place: number): string => new Date(now - seconds * 1000 * (1 - place / SLICES)).toISOString();
  const slices = Array.from({ length: SLICES }, (_, place) => ({ from: edge(place), to: edge(place + 1) }));
  const counts = await Promise.all(slices.map((slice) => countSpans(transport, slice)));
  const total = counts.reduce((sum, count) => sum + count);
  const share = Math.min(1, cap / total);
  const samples = await Promise.all(
    slices.map((slice, place) => newestSpans(transport, slice, Math.ceil(counts[place]! * share))),
  );
  samples.forEach((spans, place) =>
    spans.forEach((span) => visit(span, counts[place]! / spans.length, slices[place]!)),
  );
  return { read: samples.flat().length, total, seconds };
}
