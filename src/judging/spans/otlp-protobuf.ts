// OTLP's binary form, turned into its JSON form for the one normaliser.
import type { Type } from "protobufjs";
import { OtlpError, spansFromOtlp } from "./otlp";
import type { Span } from "./span";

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

/** Reads an ExportTraceServiceRequest in its binary form. Throws an `OtlpError`. */
export async function spansFromProtobuf(bytes: Uint8Array): Promise<Span[]> {
  requestType ??= (await import("protobufjs")).default.parse(SCHEMA).root.lookupType("Request");
  let request: unknown;
  try {
    request = requestType.toObject(requestType.decode(bytes), { longs: String, bytes: String });
  } catch (error) {
    throw new OtlpError(`it is not protobuf (${(error as Error).message})`);
  }
  return spansFromOtlp(request);
}
