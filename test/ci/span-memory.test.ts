// A file of spans is streamed, however large each span is.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { writeFiles } from "../support/cli";
import { attach, liveEval, scorer } from "../support/hcl";
import { hclProject } from "../support/project";
import { jsonLines, messages, request } from "../support/spans";

const REPORT_PEAK =
  'process.on("exit", () => require("fs").appendFileSync("peaks", process.resourceUsage().maxRSS + "\\n"));';

test("150 spans of 4 MB take less memory than their 600 MB", async () => {
  const project = await hclProject(scorer("a"), liveEval("bot", [attach("a")]));
  writeFiles(project.folder, { "peak.cjs": REPORT_PEAK });
  for (let count = 0; count < 150; count++) {
    const text = messages("user", `${count} `.padEnd(4e6, "word "));
    const line = jsonLines([request({ "service.name": "bot", "gen_ai.input.messages": text })]);
    appendFileSync(join(project.folder, "spans.gz"), gzipSync(line, { level: 1 }));
  }
  const plan = await project.ok("plan --format json --spans spans.gz", {
    NODE_OPTIONS: "--require ./peak.cjs",
  });
  expect(JSON.parse(plan).traffic[0].spans.after).toBe(150);
  const kilobytes = readFileSync(join(project.folder, "peaks"), "utf8").trim().split("\n").map(Number);
  expect(Math.max(...kilobytes)).toBeLessThan(450_000);
});
