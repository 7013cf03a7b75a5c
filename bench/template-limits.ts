// The time and peak memory in which hostile templates are refused, each in a process of its own.
// Usage: npx tsx bench/template-limits.ts
import { buildSync } from "esbuild";
import { execFileSync } from "node:child_process";
import { AMPLIFYING, TOO_DEEP } from "../test/languages/template/hostile";

const probe = `
  import { parseTemplate } from "../src/languages/template";
  const source = require("node:fs").readFileSync(0, "utf8");
  const started = performance.now();
  let outcome = "rendered";
  try { parseTemplate(source).render(); } catch (error) { outcome = error.reason ?? String(error); }
  const milliseconds = Math.round(performance.now() - started);
  console.log(JSON.stringify({ outcome, milliseconds, megabytes: Math.round(process.resourceUsage().maxRSS / 1024) }));
`;
const stdin = { contents: probe, resolveDir: __dirname };
const { outputFiles } = buildSync({ stdin, bundle: true, minify: true, platform: "node", write: false });

const rows = Object.entries({ ...TOO_DEEP, ...AMPLIFYING }).map(([name, input]) => {
  const output = execFileSync(process.execPath, ["-e", outputFiles[0]?.text ?? ""], {
    input,
    encoding: "utf8",
  });
  return { name, ...(JSON.parse(output) as { outcome: string; milliseconds: number; megabytes: number }) };
});
console.table(rows);
const most = (key: "milliseconds" | "megabytes"): number => Math.max(...rows.map((row) => row[key]));
console.log(`At most ${most("milliseconds")} ms and ${most("megabytes")} MB.`);
