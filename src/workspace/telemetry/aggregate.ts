// One metric over the entries that a search finds, by dimension and by time.
import { ascending, group, max, mean, min, quantile, sum } from "d3-array";
import * as z from "zod";
import { checked, invalid } from "../errors";
import { jsonOf, type Call } from "../http";
import type { Readings } from "../readings";
import type { Entry } from "./retained";
import { checkField, find, type Table } from "./search";

const SECONDS = { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800, month: 2_592_000 };
type Granularity = keyof typeof SECONDS;
const GRANULARITIES = Object.keys(SECONDS) as Granularity[];
const AUTO_BUCKETS = 200;
/** The epoch was a Thursday, and weeks start on Monday. */
const FIRST_MONDAY_MS = 4 * SECONDS.day * 1000;

const METRICS = {
  count: (values) => values.length,
  count_distinct: (values) => new Set(values.map((value) => JSON.stringify(value))).size,
  sum: (values) => sum(values),
  avg: (values) => mean(values),
  min: (values) => min(values),
  max: (values) => max(values),
  p50: (values) => quantile(values, 0.5),
  p90: (values) => quantile(values, 0.9),
  p95: (values) => quantile(values, 0.95),
  p99: (values) => quantile(values, 0.99),
} satisfies Record<string, (values: number[]) => number | undefined>;

const requestSchema = z.object({
  metric: z.object({
    measure: z.string(),
    aggregation: z.enum(Object.keys(METRICS) as (keyof typeof METRICS)[]),
  }),
  dimensions: z.array(z.string()).max(20).default([]),
  time_dimension: z.object({ granularity: z.enum(["auto", ...GRANULARITIES]).default("auto") }).nullish(),
  order_by: z
    .array(z.object({ field: z.string(), direction: z.enum(["asc", "desc"]).default("asc") }))
    .max(20)
    .nullish(),
  limit: z.int().min(1).max(10_000).default(1000),
});

function bucketStart(time: number, granularity: Granularity): number {
  if (granularity === "month") return Date.parse(new Date(time).toISOString().slice(0, 7));
  const size = SECONDS[granularity] * 1000;
  return Math.floor((time - FIRST_MONDAY_MS) / size) * size + FIRST_MONDAY_MS;
}

export function aggregate(table: Table, call: Call, readings: Readings): object {
  const { metric, dimensions, time_dimension, order_by, limit } = checked(
    requestSchema,
    jsonOf(call),
    "body",
    readings,
  );
  for (const field of [metric.measure, ...dimensions]) checkField(table, field);
  const { from, to, entries } = find(table, call, readings);
  const fitting = GRANULARITIES.find((unit) => to - from <= SECONDS[unit] * 1000 * AUTO_BUCKETS);
  const granularity = time_dimension?.granularity === "auto" ? fitting : time_dimension?.granularity;

  const metric_name = `${metric.aggregation}_${metric.measure}`;
  const rowOf = (members: Entry[]): Record<string, unknown> & { dimensions: Record<string, unknown> } => {
    const values = members.map(({ row }) => row[metric.measure]).filter((value) => value !== null);
    if (!metric.aggregation.startsWith("count") && values.some((value) => typeof value !== "number")) {
      throw invalid(`'${metric.measure}' is not a number, so it can only be counted`);
    }
    return {
      metric_name,
      metric_value: METRICS[metric.aggregation](values as number[]) ?? null,
      dimensions: Object.fromEntries(dimensions.map((field) => [field, members[0]!.row[field]])),
      time_bucket: granularity ? new Date(bucketStart(members[0]!.time, granularity)).toISOString() : null,
    };
  };
  const groups = group(entries, ({ time, row }) =>
    JSON.stringify([granularity && bucketStart(time, granularity), dimensions.map((field) => row[field])]),
  );
  const isTotal = !granularity && dimensions.length === 0;
  const data = (isTotal && readings.emptyAggregate === "one-row" ? [entries] : [...groups.values()]).map(
    rowOf,
  );

  for (const { field, direction } of (
    order_by ?? [{ field: "time_bucket", direction: "asc" }]
  ).toReversed()) {
    const column = field === metric_name ? "metric_value" : field;
    if (!["metric_value", "time_bucket", ...dimensions].includes(column))
      throw invalid(`Cannot order by '${field}'`);
    const valueOf = (row: (typeof data)[number]): number =>
      (row.dimensions[column] ?? row[column] ?? 0) as number;
    data.sort((a, b) => ascending(valueOf(a), valueOf(b)) * (direction === "asc" ? 1 : -1));
  }
  const meta = {
    from_timestamp: new Date(from).toISOString(),
    to_timestamp: new Date(to).toISOString(),
    granularity_seconds: granularity ? SECONDS[granularity] : null,
  };
  return { data: data.slice(0, limit), meta };
}
