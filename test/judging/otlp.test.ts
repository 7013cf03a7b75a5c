import { JsonTraceSerializer, ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer";
import { resourceFromAttributes } from "@opentelemetry/resources";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import fc from "fast-check";
import { forEachSpan, OtlpError } from "../../src/judging/spans/otlp";
import { decodeRequest } from "../../src/judging/spans/otlp-protobuf";
import { compilePrompt } from "../../src/judging/prompt";
import { mergeAttributes } from "../../src/judging/spans/span";
import { keyValues, request } from "../support/spans";

function spansFromOtlp(body) {
  const spans = [];
  forEachSpan(body, (span) => spans.push(span));
  return spans;
}
const spansFromProtobuf = async (bytes) => spansFromOtlp(await decodeRequest(bytes, 1000));
const withSpan = (span) => ({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] });
const withValue = (value) => withSpan({ attributes: [{ key: "k", value }] });

test("the official serializers' JSON and protobuf give the same spans", async () => {
  const exporter = new InMemorySpanExporter();
  const resource = resourceFromAttributes({ "service.name": "refunds" });
  const provider = new BasicTracerProvider({ resource, spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const attributes = {
    text: "é😀",
    empty: "",
    zero: 0,
    no: false,
    big: -(2 ** 40),
    half: 0.5,
    list: ["a", "b"],
  };
  const span = provider.getTracer("bot", "1.2").startSpan("chat", { attributes, kind: 2 });
  span.setStatus({ code: 2, message: "failed" }).end();

  const finished = exporter.getFinishedSpans();
  const fromJson = spansFromOtlp(
    JSON.parse(Buffer.from(JsonTraceSerializer.serializeRequest(finished)).toString()),
  );
  expect(await spansFromProtobuf(ProtobufTraceSerializer.serializeRequest(finished))).toEqual(fromJson);
  const { traceId, spanId } = span.spanContext();
  expect(fromJson).toMatchObject([
    { traceId, spanId, kind: 3, statusCode: 2, scopeName: "bot", scopeVersion: "1.2" },
  ]);
  expect(mergeAttributes(fromJson[0])).toEqual({ "service.name": "refunds", ...attributes });
});

test("the span's attributes win over the scope's, and those over the resource's", () => {
  const spans = [{ attributes: keyValues({ c: "span" }) }];
  const scope = { attributes: keyValues({ b: "scope", c: "scope" }) };
  const resource = { attributes: keyValues({ a: "resource", b: "resource", c: "resource" }) };
  const [span] = spansFromOtlp({ resourceSpans: [{ resource, scopeSpans: [{ scope, spans }] }] });
  expect(mergeAttributes(span)).toEqual({ a: "resource", b: "scope", c: "span" });
});

test("protobuf's own JSON form is read too", () => {
  const span = {
    spanId: "AAECAwQFBgc=",
    traceId: "AB".repeat(16),
    kind: "SPAN_KIND_CLIENT",
    status: { code: "STATUS_CODE_OK" },
  };
  expect(spansFromOtlp(withSpan(span))).toMatchObject([
    { spanId: "0001020304050607", traceId: "ab".repeat(16), kind: 3, statusCode: 1 },
  ]);
});

test("unknown fields are ignored at every level", () => {
  const body = request({ a: 1, c: ["x"] });
  const extended = JSON.parse(JSON.stringify(body), (_, value) =>
    value?.constructor === Object ? { later: { a: 1 }, ...value } : value,
  );
  expect(spansFromOtlp(extended)).toEqual(spansFromOtlp(body));
  expect(spansFromOtlp(withValue({ stringValueStrindex: 3 }))[0].spanAttributes).toEqual({ k: null });
  expect(spansFromOtlp({ resourceProfiles: [], dictionary: {} })).toEqual([]);
});

test.each([
  [{ intValue: 1 }, "1"],
  [{ doubleValue: 1 }, "1.0"],
  [{ intValue: "9007199254740993" }, "9007199254740993"],
  [{ boolValue: false }, "False"],
  [{ kvlistValue: { values: keyValues({ a: [1] }) } }, "{'a': [1]}"],
  [{}, ""],
])("%j prints as %j", (value, text) => {
  const [span] = spansFromOtlp(withValue(value));
  expect(compilePrompt("{{ v }}", { v: "k" })(mergeAttributes(span))).toBe(text);
});

test.each([
  [{ spans: [] }, '"resourceSpans"'],
  [withSpan({ attributes: { a: 1 } }), "attributes must be a list"],
  [withValue("bare"), "value must be an object"],
  [withValue({ string_value: "x" }), "must be a stringValue"],
  [withValue({ intValue: "many" }), "intValue must be a whole number"],
  [withSpan({ startTimeUnixNano: "2027-01-01" }), "startTimeUnixNano must be"],
  [
    withValue(Array.from({ length: 40 }).reduce((value) => ({ arrayValue: { values: [value] } }), {})),
    "nested at most",
  ],
])("a malformed request is refused by field (%#)", (body, words) => {
  expect(() => spansFromOtlp(body)).toThrow(words);
});

test("any damage gives spans or an OtlpError", async () => {
  const intact = JSON.stringify(request({ a: 1, b: 0.5, c: ["x"], d: true }));
  const attempt = async (read) => {
    try {
      expect(await read()).toBeInstanceOf(Array);
    } catch (error) {
      expect(error).toBeInstanceOf(OtlpError);
    }
  };
  await fc.assert(
    fc.asyncProperty(
      fc.nat(40),
      fc.jsonValue({ maxDepth: 2 }),
      fc.uint8Array(),
      async (place, junk, bytes) => {
        await attempt(() => spansFromOtlp(JSON.parse(intact, (_, value) => (place-- === 0 ? junk : value))));
        await attempt(() => spansFromProtobuf(bytes));
      },
    ),
    { seed: 6, numRuns: 1000 },
  );
});
