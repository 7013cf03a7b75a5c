import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { fileSource } from "../../src/judging/spans/source";
import { tempFolder } from "../support/cli";
import { jsonLines, request } from "../support/spans";

async function read(content) {
  const texts = [];
  const source = fileSource(join(tempFolder({ spans: content }), "spans"));
  return { coverage: await source((span) => texts.push(span.spanAttributes.text)), texts };
}

const emptySpans = (count) => `{"resourceSpans":[{"scopeSpans":[{"spans":[{}${",{}".repeat(count - 1)}]}]}]}`;
const texts = ["é", "two", "😀"];
const requests = texts.map((text, place) => request({ text }, 1_800_000_000_000 + place * 3_600_000));
const lines = jsonLines(requests);
const document = JSON.stringify({ resourceSpans: requests.flatMap((one) => one.resourceSpans) }, null, 2);

test.each([
  ["JSON Lines", lines],
  ["no final line end", lines.trimEnd()],
  ["a BOM, CRLF and blank lines", `\uFEFF\r\n${lines.replaceAll("\n", "\r\n \r\n")}`],
  ["gzip, whatever the file's name", gzipSync(lines)],
  ["gzip files joined", Buffer.concat(requests.map((one) => gzipSync(`\uFEFF${jsonLines([one])}`)))],
  ["logs among the spans", `{"resourceLogs":[]}\n{}\n${lines}`],
  ["one document", document],
  ["one document with a BOM and CRLF, gzipped", gzipSync(`\uFEFF${document.replaceAll("\n", "\r\n")}`)],
  ["Tempo's export", document.replace("resourceSpans", "batches")],
  [
    "Grafana's download",
    lines.replaceAll("resourceSpans", "batches").replaceAll("scopeSpans", "instrumentationLibrarySpans"),
  ],
  ["an answer of Tempo's API", `{"trace": ${document}, "metrics": {}}`],
  ["a list of requests", `[\n${requests.map((one) => JSON.stringify(one)).join(",\n")}\n]`],
])("reads %s", async (_, content) => {
  expect(await read(content)).toEqual({ texts, coverage: { read: 3, total: 3, seconds: 7200 } });
});

test("lines and characters may cross the edges of chunks", async () => {
  const long = ["😀".repeat(200_001), ...Array(3000).fill("é".repeat(50))];
  expect((await read(jsonLines(long.map((text) => request({ text }))))).texts).toEqual(long);
});

test("brackets and quotes inside text count against no limit", async () => {
  const texts = ["\\", '"[{'.repeat(100_000), '\\"['.repeat(1000)];
  expect((await read(JSON.stringify(texts.map((text) => request({ text }))))).texts).toEqual(texts);
});

test.each([
  ["spans of one moment", jsonLines([request({}), request({})])],
  ["a span without a time", lines + jsonLines([{ resourceSpans: [{ scopeSpans: [{ spans: [{}] }] }] }])],
])("%s leave the window unknown", async (_, content) => {
  expect((await read(content)).coverage.seconds).toBeNull();
});

test.each([
  ["a broken line", `${lines}\n{"secret": \n${lines}`, "line 5: it is not valid JSON"],
  ["a broken first line", `{"secret": \n${lines}`, "line 1: it is not valid JSON"],
  ["CR line ends", lines.replaceAll("\n", "\r"), "line 1: it is not valid JSON: its lines end in CR alone"],
  [
    "a document with a bad span",
    document.replace('"two"', "2"),
    "stringValue must be a string, at its span 2",
  ],
  ["a cut last line", lines.slice(0, -20), "line 3: it is not valid JSON"],
  ["a document that lacks a comma", document.replace('"chat",', '"secret"'), "line 11: it is not valid JSON"],
  ["a document with a bare word", document.replace('"chat"', "secret"), "line 10: it is not valid JSON"],
  [
    "other JSON",
    `${lines}{"secret": 1}\n`,
    'line 4: it is not an OTLP trace request: it has no "resourceSpans"',
  ],
  ["UTF-16", Buffer.from(`\uFEFF${lines}`, "utf16le"), "line 1: it is not UTF-8"],
  ["a cut gzip file", gzipSync(lines).subarray(0, -12), "damaged gzip"],
  [
    "a line without end",
    Buffer.concat(Array(130).fill(gzipSync(" ".repeat(2 ** 20)))),
    "line 1: this JSON value is over the limit",
  ],
  [
    "ten million empty spans",
    gzipSync(emptySpans(10_000_000)),
    "line 1: this JSON value is over the limit of 1 value for every 4 bytes",
  ],
  [
    "a document of too many spans",
    `\n[\n${emptySpans(500_001).replaceAll("{}", '{"kind":1}')}]`,
    "line 2: this JSON value is over the limit of 500,000 spans",
  ],
  ["lists within lists", "[".repeat(300_000), "200 levels of nesting"],
  [
    "a resource that each span would repeat at length",
    JSON.stringify({ resourceSpans: [{ resource: { attributes: Array(1001).fill({ key: "k" }) } }] }),
    "1,000 attributes",
  ],
  ["zstd", Buffer.from("28b52ffd04581900007b7d0a", "hex"), "zstd -d"],
  ["the Collector's zstd", Buffer.from("0000001028b52ffd04581900007b7d0a", "hex"), "compressed with zstd"],
  ["an empty file", "", "holds no spans"],
])("names the fault in %s", async (_, content, words) => {
  const { message } = await read(content).catch((error) => error);
  expect(message).toContain(words);
  expect(message).not.toContain("secret");
});

test("names a file that is not there", async () => {
  await expect(fileSource(join(tempFolder(), "absent"))(() => {})).rejects.toThrow(
    /Cannot read the spans in .*absent/,
  );
});
