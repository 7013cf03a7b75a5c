import { readDiagnostics } from "../../src/engine/read-diagnostics";

test("a block that nobody wrote has no place", () => {
  const at = (filename: string, line: number) => ({
    severity: "error" as const,
    summary: "no-key: There is no API key.",
    detail: "",
    range: { filename, start: { line, column: line }, end: { line, column: line } },
  });
  const read = readDiagnostics([at("<empty>", 0), at("main.tf", 1)], { name: null, dir: "." } as never, {});
  expect(read.map(({ diagnostic }) => diagnostic.source?.file)).toEqual([undefined, "main.tf"]);
});
