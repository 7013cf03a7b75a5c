// A span, whichever way it came in. It can be written as JSON.
import type { Float } from "../../languages/template/float";

/** A double without a fraction is a `Float`, an integer too large for a double is its digits, and bytes are base64. */
export type AttributeValue = string | number | Float | boolean | null | AttributeValue[] | Attributes;

export interface Attributes {
  readonly [key: string]: AttributeValue;
}

/** All that scoring reads of a span. */
export interface SpanData {
  /** Lower-case hex, or empty where the exporter gave none. */
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  resourceAttributes: Attributes;
  scopeAttributes: Attributes;
  spanAttributes: Attributes;
}

export interface Span extends SpanData {
  parentSpanId: string;
  /** OTLP's numbers: 0 unspecified, 1 internal, 2 server, 3 client, 4 producer, 5 consumer. */
  kind: number;
  /** Digits, since nanoseconds do not fit a double. "0" where the exporter gave none. */
  startTimeUnixNano: string;
  endTimeUnixNano: string;
  /** 0 unset, 1 ok, 2 error. */
  statusCode: number;
  statusMessage: string;
  scopeName: string;
  scopeVersion: string;
}

/** The one map that selectors, sampling and prompts see. The span's own attributes win. */
export function mergeAttributes(span: SpanData): Attributes {
  // Several times as fast as spreading.
  return Object.assign({}, span.resourceAttributes, span.scopeAttributes, span.spanAttributes);
}

export function attributeOf(attributes: Attributes, key: string): AttributeValue | undefined {
  return Object.hasOwn(attributes, key) ? (attributes[key] ?? undefined) : undefined;
}

/** A value as the API's string maps hold it. */
export function attributeText(value: AttributeValue): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
