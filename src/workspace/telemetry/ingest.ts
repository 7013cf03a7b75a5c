// OTLP/HTTP: a request's bytes to spans, and the answer in the request's own encoding.
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import protobuf from "protobufjs/minimal";
import { LimitError, parseBounded } from "../../judging/spans/limits";
import { forEachSpan, OtlpError } from "../../judging/spans/otlp";
import { decodeRequest } from "../../judging/spans/otlp-protobuf";
import type { Span } from "../../judging/spans/span";
import { Refusal } from "../errors";
import { MAX_BODY_BYTES, mediaType, PROTOBUF, type Call, type Reply } from "../http";
import { GENERATION } from "./retained";

/** Room for a collector's batch of 8,192 spans with 35 attributes each. */
const MAX_VALUES = 2_000_000;
const MAX_SPAN_BYTES = 4 * 1024 * 1024;

export interface Batch {
  accepted: { record: Span; line: string }[];
  /** Why each of the others was not. */
  rejected: string[];
}

const refusal = (status: number, message: string): Refusal => new Refusal(status, null, message, "gateway");

async function inflated({ headers, bytes }: Call): Promise<Buffer> {
  const encoding = headers["content-encoding"]?.toLowerCase() ?? "identity";
  if (encoding === "identity") return bytes;
  if (encoding !== "gzip")
    throw refusal(415, `Content-Encoding is ${encoding}. Set the exporter's compression to gzip or none`);
  return promisify(gunzip)(bytes, { maxOutputLength: MAX_BODY_BYTES }).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === "ERR_BUFFER_TOO_LARGE"
        ? refusal(413, `The body is over ${MAX_BODY_BYTES} bytes once unzipped. Send smaller batches`)
        : refusal(400, `The body is not gzip (${error.message})`);
    },
  );
}

async function visitSpans(call: Call, visit: (span: Span) => void): Promise<void> {
  const type = mediaType(call);
  if (type !== PROTOBUF && type !== "application/json")
    throw refusal(415, `Content-Type must be application/json or ${PROTOBUF}`);
  const bytes = await inflated(call);
  try {
    const request =
      type === PROTOBUF
        ? await decodeRequest(bytes, MAX_VALUES)
        : parseBounded(new TextDecoder("utf-8", { fatal: true }).decode(bytes), MAX_VALUES);
    forEachSpan(request, visit);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (error instanceof LimitError) throw refusal(413, `The body is ${error.message}. Send smaller batches`);
    throw refusal(
      400,
      `The body is no OTLP trace request: ${error instanceof OtlpError ? error.message : "it is not one JSON value in UTF-8"}`,
    );
  }
}

function faultOf(span: Span, size: number): string | null {
  if (span.traceId.length !== 32 || span.spanId.length !== 16)
    return "A span needs a traceId of 16 bytes and a spanId of 8.";
  if (span.startTimeUnixNano === "0") return "A span needs a startTimeUnixNano.";
  return size > MAX_SPAN_BYTES ? `A span may have at most ${MAX_SPAN_BYTES} bytes.` : null;
}

export async function readBatch(call: Call): Promise<Batch> {
  const batch: Batch = { accepted: [], rejected: [] };
  let total = 0;
  await visitSpans(call, (span) => {
    const line = JSON.stringify(span);
    // Each span gets a copy of its resource's attributes, so a small request can stand for a huge one.
    total += line.length;
    if (total > GENERATION.bytes)
      throw refusal(
        413,
        `The spans come to over ${GENERATION.bytes} bytes with their resources. Send smaller batches`,
      );
    const fault = faultOf(span, line.length);
    if (fault) batch.rejected.push(fault);
    else batch.accepted.push({ record: span, line });
  });
  return batch;
}

/** An ExportTraceServiceResponse. With nothing rejected, OTLP takes a message as a warning. */
export function exportReply(call: Call, rejected: number, errorMessage: string): Reply {
  if (mediaType(call) !== PROTOBUF) {
    return {
      status: 200,
      body: errorMessage ? { partialSuccess: { rejectedSpans: String(rejected), errorMessage } } : {},
    };
  }
  const writer = protobuf.Writer.create();
  // The tags of partial_success (1), and inside it of rejected_spans (1) and error_message (2).
  if (errorMessage)
    writer.uint32(0x0a).fork().uint32(0x08).int64(rejected).uint32(0x12).string(errorMessage).ldelim();
  return { status: 200, headers: { "content-type": PROTOBUF }, body: writer.finish() };
}
