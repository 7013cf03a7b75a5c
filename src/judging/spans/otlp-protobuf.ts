// OTLP's binary form, turned into its JSON form for the one normaliser.
import type { Reader, Type } from "protobufjs";
import { LimitError, MAX_NESTING } from "./limits";
import { OtlpError } from "./otlp";

/** The fields of opentelemetry.proto.trace.v1 that we read. The decoder skips the others. */
const SCHEMA = `
  syntax = "proto3";
  message Request { repeated ResourceSpans resourceSpans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scopeSpans = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeSpans { Scope scope = 1; repeated Span spans = 2; }
  message Scope { string name = 1; string version = 2; repeated KeyValue attributes = 3; }
  message Span {
    bytes traceId = 1; bytes spanId = 2; bytes parentSpanId = 4; string name = 5; int32 kind = 6;
    fixed64 startTimeUnixNano = 7; fixed64 endTimeUnixNano = 8; repeated KeyValue attributes = 9; Status status = 15;
  }
  message Status { string message = 2; int32 code = 3; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message AnyValue {
    oneof value {
      string stringValue = 1; bool boolValue = 2; int64 intValue = 3; double doubleValue = 4;
      ArrayValue arrayValue = 5; KeyValueList kvlistValue = 6; bytes bytesValue = 7;
    }
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }`;

let requestType: Type | undefined;

const LENGTH_DELIMITED = 2;

/** Counts what decoding would build, as `parseBounded` does for JSON. */
function checkSize(reader: Reader, root: Type, maxValues: number): void {
  let values = 0;
  const walk = (type: Type, end: number, depth: number): void => {
    if (depth > MAX_NESTING) throw new LimitError(MAX_NESTING, "levels of nesting");
    while (reader.pos < end) {
      const tag = reader.uint32();
      const inner = (tag & 7) === LENGTH_DELIMITED ? type.fieldsById[tag >>> 3]?.resolvedType : null;
      if ((values += inner ? 2 : 1) > maxValues) throw new LimitError(maxValues, "values");
      if (inner) walk(inner as Type, reader.uint32() + reader.pos, depth + 1);
      else reader.skipType(tag & 7);
    }
  };
  walk(root, reader.len, 0);
}

/** Decodes an ExportTraceServiceRequest. Throws an `OtlpError` or a `LimitError`. */
export async function decodeRequest(bytes: Uint8Array, maxValues: number): Promise<unknown> {
  const { default: protobuf } = await import("protobufjs");
  requestType ??= protobuf.parse(SCHEMA).root.resolveAll().lookupType("Request");
  try {
    checkSize(protobuf.Reader.create(bytes), requestType, maxValues);
    return requestType.toObject(requestType.decode(bytes), { longs: String, bytes: String });
  } catch (error) {
    throw error instanceof LimitError
      ? error
      : new OtlpError(`it is not protobuf (${(error as Error).message})`);
  }
}
