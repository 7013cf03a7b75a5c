// One normaliser for OTLP trace requests, parsed from JSON or decoded from protobuf. It runs once per span of
// a replay, so it checks by hand what a schema library would check at several times the cost of parsing.
import { Float } from "../../languages/template/float";
import { LimitError, MAX_SHARED_ATTRIBUTES, MAX_SPANS, MAX_VALUE_DEPTH } from "./limits";
import type { Attributes, AttributeValue, Span } from "./span";

/** Its message names the field at fault and never quotes a value. */
export class OtlpError extends Error {}

const KINDS = ["UNSPECIFIED", "INTERNAL", "SERVER", "CLIENT", "PRODUCER", "CONSUMER"].map(
  (name) => `SPAN_KIND_${name}`,
);
const STATUSES = ["UNSET", "OK", "ERROR"].map((name) => `STATUS_CODE_${name}`);

type Fields = Record<string, unknown>;
const NOTHING = Object.freeze({});

function refuse(field: string, expected: string): never {
  throw new OtlpError(`${field} must be ${expected}`);
}

function fields(value: unknown, field: string): Fields {
  if (value == null) return NOTHING;
  return typeof value === "object" && !Array.isArray(value) ? (value as Fields) : refuse(field, "an object");
}

function list(value: unknown, field: string): unknown[] {
  return Array.isArray(value) ? value : value == null ? [] : refuse(field, "a list");
}

function text(value: unknown, field: string): string {
  return typeof value === "string" ? value : value == null ? "" : refuse(field, "a string");
}

/** OTLP's JSON has hex, and protobuf's own JSON form base64. */
function id(value: unknown, field: string): string {
  const written = text(value, field);
  if (written === "" || /^[0-9a-f]*$/.test(written)) return written;
  if (/^[0-9a-f]*$/i.test(written)) return written.toLowerCase();
  return /^[\w+/-]+==?$/.test(written)
    ? Buffer.from(written, "base64").toString("hex")
    : refuse(field, "hex digits");
}

function nanoseconds(value: unknown, field: string): string {
  if (value == null) return "0";
  const digits =
    typeof value === "string" ? value : Number.isInteger(value) ? String(BigInt(value as number)) : "";
  return /^\d{1,20}$/.test(digits) ? digits : refuse(field, "a number of nanoseconds");
}

function enumeration(value: unknown, names: string[], field: string): number {
  const number = typeof value === "string" ? names.indexOf(value) : (value ?? 0);
  return typeof number === "number" && number >= 0 ? number : refuse(field, "a number");
}

/** A number may be written as a string. */
function numberIn(value: unknown): number {
  return typeof value === "number" ? value : typeof value === "string" && value !== "" ? Number(value) : NaN;
}

function integer(value: unknown): number | string {
  const number = numberIn(value);
  if (!Number.isInteger(number)) refuse("intValue", "a whole number");
  return Number.isSafeInteger(number) ? number : String(value);
}

/** JSON has no NaN or infinity, so those stay text. */
function double(value: unknown): AttributeValue {
  const number = numberIn(value);
  if (Number.isFinite(number)) return Number.isInteger(number) ? new Float(number) : number;
  const written = typeof value === "object" ? "" : String(value);
  return /^(NaN|-?Infinity)$/.test(written) ? written : refuse("doubleValue", "a number");
}

function anyValue(input: unknown, depth: number): AttributeValue {
  const value = fields(input, "an attribute's value");
  if (value.stringValue != null) return text(value.stringValue, "stringValue");
  if (value.intValue != null) return integer(value.intValue);
  if (value.doubleValue != null) return double(value.doubleValue);
  if (value.boolValue != null)
    return typeof value.boolValue === "boolean" ? value.boolValue : refuse("boolValue", "true or false");
  if (value.bytesValue != null) return text(value.bytesValue, "bytesValue");
  if (depth >= MAX_VALUE_DEPTH) refuse("an attribute's value", `nested at most ${MAX_VALUE_DEPTH} deep`);
  if (value.arrayValue != null) {
    return list(fields(value.arrayValue, "arrayValue").values, "values").map((item) =>
      anyValue(item, depth + 1),
    );
  }
  if (value.kvlistValue != null)
    return attributesOf(fields(value.kvlistValue, "kvlistValue").values, depth + 1);
  // OTLP has unknown fields ignored. These are known ones, in a spelling that would lose the value.
  if (
    Object.keys(value).some(
      (name) => /^(string|int|double|bool|bytes|array|kvlist)_?value$/i.test(name) && value[name] != null,
    )
  )
    refuse("an attribute's value", "a stringValue, an intValue or the like");
  return null;
}

/**
 * The last names seen in lists of about each length. Exporters repeat them in order, and V8 stores a property
 * four times faster under a string that it has used for one before.
 */
const recentNames = Array.from({ length: 16 }, (): string[] => []);
/** Places in a list, and characters in a name: the names outlive their request, so they must stay small. */
const MOST_REMEMBERED = 200;

function remember(names: string[], place: number, name: string): string {
  if (place < MOST_REMEMBERED && name.length <= MOST_REMEMBERED) names[place] = name;
  return name;
}

function attributesOf(input: unknown, depth = 0): Attributes {
  if (input == null) return NOTHING;
  const pairs = list(input, "attributes");
  const names = recentNames[pairs.length % recentNames.length]!;
  const attributes: Record<string, AttributeValue> = {};
  for (let place = 0; place < pairs.length; place++) {
    const { key, value } = fields(pairs[place], "an attribute");
    const written = text(key, "an attribute's key");
    const name = names[place] === written ? names[place]! : remember(names, place, written);
    // Assigning to this name would set the map's prototype.
    if (name !== "__proto__") attributes[name] = anyValue(value, depth);
  }
  return attributes;
}

function sharedAttributes(input: unknown): Attributes {
  if (list(input, "attributes").length > MAX_SHARED_ATTRIBUTES)
    throw new LimitError(MAX_SHARED_ATTRIBUTES, "attributes of a resource or a scope");
  return attributesOf(input);
}

/** An empty request is legal, and a collector may write other signals into the same file. */
function resourceSpansOf(request: unknown): unknown[] {
  const body = fields(request ?? refuse("the request", "an object"), "the request");
  if (body.resourceSpans !== undefined) return list(body.resourceSpans, "resourceSpans");
  // Tempo's name for them, and the envelopes of Tempo's and Jaeger's query APIs.
  const wrapped = (body.trace ?? body.result ?? body) as Fields;
  const groups = wrapped.batches ?? wrapped.resourceSpans;
  if (groups !== undefined) return list(groups, "resourceSpans");
  const keys = Object.keys(body);
  if (keys.length === 0 || keys.some((key) => /^resource(Logs|Metrics|Profiles)$/.test(key))) return [];
  throw new OtlpError('it has no "resourceSpans"');
}

/** Reads an ExportTraceServiceRequest in its JSON form. Throws an `OtlpError` or a `LimitError`. */
export function forEachSpan(request: unknown, visit: (span: Span) => void): void {
  const groups = resourceSpansOf(request);
  let read = 0;
  try {
    for (const group of groups) {
      // Grafana still exports the names from before OTLP 0.15.
      const { resource, scopeSpans, instrumentationLibrarySpans } = fields(group, "resourceSpans[]");
      const resourceAttributes = sharedAttributes(fields(resource, "resource").attributes);
      for (const item of list(scopeSpans ?? instrumentationLibrarySpans, "scopeSpans")) {
        const scoped = fields(item, "scopeSpans[]");
        const scope = fields(scoped.scope ?? scoped.instrumentationLibrary, "scope");
        const scopeAttributes = sharedAttributes(scope.attributes);
        const spans = list(scoped.spans, "spans");
        if (read + spans.length > MAX_SPANS) throw new LimitError(MAX_SPANS, "spans in one request");
        for (const span of spans) {
          visit(spanOf(fields(span, "spans[]"), scope, resourceAttributes, scopeAttributes));
          read++;
        }
      }
    }
  } catch (error) {
    if (error instanceof OtlpError) error.message += `, at its span ${read + 1}`;
    throw error;
  }
}

function spanOf(
  span: Fields,
  scope: Fields,
  resourceAttributes: Attributes,
  scopeAttributes: Attributes,
): Span {
  const status = fields(span.status, "status");
  return {
    traceId: id(span.traceId, "traceId"),
    spanId: id(span.spanId, "spanId"),
    parentSpanId: id(span.parentSpanId, "parentSpanId"),
    name: text(span.name, "name"),
    kind: enumeration(span.kind, KINDS, "kind"),
    startTimeUnixNano: nanoseconds(span.startTimeUnixNano, "startTimeUnixNano"),
    endTimeUnixNano: nanoseconds(span.endTimeUnixNano, "endTimeUnixNano"),
    statusCode: enumeration(status.code, STATUSES, "status.code"),
    statusMessage: text(status.message, "status.message"),
    scopeName: text(scope.name, "scope.name"),
    scopeVersion: text(scope.version, "scope.version"),
    resourceAttributes,
    scopeAttributes,
    spanAttributes: attributesOf(span.attributes),
  };
}
