// Spans and scores as they are saved, and as the search routes show them.
import * as z from "zod";
import { FIELD_ATTRIBUTES, NATIVE_FIELDS } from "../../model/span-fields";
import {
  attributeOf,
  attributeText,
  mergeAttributes,
  type Attributes,
  type AttributeValue,
  type Span,
} from "../../judging/spans/span";
import { CALLER_ID, CUSTOMER_ID, ORGANIZATION_ID } from "../settings";
import type { Row } from "./retained";

const attributes = z.custom<Attributes>((value) => typeof value === "object" && value !== null);
const nanoseconds = z.string().regex(/^\d{1,20}$/);

export const savedSpan: z.ZodType<Span> = z.object({
  traceId: z.string(),
  spanId: z.string(),
  parentSpanId: z.string(),
  name: z.string(),
  kind: z.number(),
  startTimeUnixNano: nanoseconds,
  endTimeUnixNano: nanoseconds,
  statusCode: z.number(),
  statusMessage: z.string(),
  scopeName: z.string(),
  scopeVersion: z.string(),
  resourceAttributes: attributes,
  scopeAttributes: attributes,
  spanAttributes: attributes,
});

export const savedEvaluation = z.object({
  trace_id: z.string(),
  span_id: z.string(),
  response_id: z.string(),
  conversation_id: z.string(),
  timestamp: z.iso.datetime(),
  evaluation_name: z.string(),
  score_value: z.number(),
  score_label: z.string(),
  explanation: z.string(),
  metadata: z.record(z.string(), z.string()),
});

export type Evaluation = z.infer<typeof savedEvaluation>;

export function ownerIds(workspace_id: string): Row {
  return {
    customer_id: CUSTOMER_ID,
    organization_id: ORGANIZATION_ID,
    workspace_id,
    user_id: CALLER_ID,
    service_account_id: "",
  };
}

export const EVALUATION_FIELDS: ReadonlySet<string> = new Set(
  Object.keys({ ...ownerIds(""), ...savedEvaluation.shape }),
);
export const SPAN_FIELDS: ReadonlySet<string> = new Set([
  ...Object.keys(ownerIds("")),
  ...NATIVE_FIELDS,
  ...FIELD_ATTRIBUTES.keys(),
  "resource_attributes",
  "span_attributes",
]);

type Column = (value: AttributeValue | undefined) => unknown;

const NO_ITEMS: readonly string[] = [];
export const textColumn = (value: AttributeValue | undefined): string =>
  value === undefined ? "" : attributeText(value);
const listColumn: Column = (value) => (value === undefined ? NO_ITEMS : [value].flat().map(attributeText));
const floatColumn: Column = (value) => (Number.isFinite(Number(value)) ? Number(value) : null);
const integerColumn: Column = (value) => (Number.isSafeInteger(Number(value)) ? Number(value) : 0);

function columnOf(field: string): Column {
  if (/_(tokens|seed|count)$/.test(field)) return integerColumn;
  if (/_(temperature|top_[pk]|penalty)$/.test(field)) return floatColumn;
  return /_(reasons|sequences|formats)$/.test(field) ? listColumn : textColumn;
}

const COLUMNS = [...FIELD_ATTRIBUTES].map(([field, key]) => ({ field, key, column: columnOf(field) }));
const KINDS = ["Unspecified", "Internal", "Server", "Client", "Producer", "Consumer"];
const STATUSES = ["Unset", "Ok", "Error"];

function stringMap(map: Attributes): Record<string, string> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, textColumn(value ?? undefined)]));
}

export function spanEntry(span: Span, owner: Row): { time: number; row: Row } {
  const [start, end] = [BigInt(span.startTimeUnixNano), BigInt(span.endTimeUnixNano)];
  const date = (nanos: bigint): Date => new Date(Number(nanos / 1_000_000n));
  const merged = mergeAttributes(span);
  const fields: Row = {
    trace_id: span.traceId,
    span_id: span.spanId,
    parent_span_id: span.parentSpanId,
    trace_state: "",
    span_name: span.name,
    span_kind: KINDS[span.kind] ?? KINDS[0],
    start_time: date(start).toISOString(),
    end_time: date(end).toISOString(),
    duration_ns: Math.min(Math.max(Number(end - start), 0), Number.MAX_SAFE_INTEGER),
    status_code: STATUSES[span.statusCode] ?? STATUSES[0],
    status_message: span.statusMessage,
    scope_name: span.scopeName,
    scope_version: span.scopeVersion,
    resource_attributes: stringMap(span.resourceAttributes),
    span_attributes: stringMap(span.spanAttributes),
  };
  const columns = COLUMNS.map(({ field, key, column }) => [field, column(attributeOf(merged, key))]);
  const row = Object.fromEntries([...Object.entries(owner), ...Object.entries(fields), ...columns]);
  return { time: date(start).getTime(), row };
}
