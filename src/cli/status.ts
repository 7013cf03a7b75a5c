// `evalform status`: what runs, on which version, and whether scores arrive.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { packageRoot } from "../engine/plugin/identity";
import type { StatusReport } from "../features/status/result";
import { renderStatusText } from "../features/status/text";
import { judgesOf } from "../features/status/words";
import { WINDOW_SECONDS } from "../judging/spans/source";
import { withApi } from "../features/shared/api";
import { colors, note, print, printJson } from "./shared/output";
import { withProgress } from "./shared/progress";
import { readStatus } from "../features/status/read";

const LOCAL_HINT =
  "The local workspace scores only the spans that `evalform serve` receives while it has a judge (--judge-url).";

interface StatusOptions {
  local?: boolean;
  since: keyof typeof WINDOW_SECONDS;
  format: "text" | "json";
  html?: string;
}

async function writePage(file: string, report: StatusReport): Promise<void> {
  const { renderStatusHtml } = await import("../features/status/page/html");
  const script = await readFile(join(packageRoot(), "dist", "cli", "status-page.js"), "utf8");
  await writeFileAtomic(file, renderStatusHtml(report, script)).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Cannot write ${file}: ${error.message.split(",")[0]}.`);
  });
  note(`Wrote ${file}.`);
}

export async function status(names: string[], options: StatusOptions): Promise<void> {
  const query = { names, seconds: WINDOW_SECONDS[options.since], withDetail: options.html !== undefined };
  const report = await withApi(options, (api) =>
    withProgress("Reading live evals and spans", (onProgress) => readStatus(api, { ...query, onProgress })),
  );
  const judges = judgesOf(report);
  if (options.local && judges.some(({ state }) => state !== "scoring" && state !== "paused"))
    report.notes.push(LOCAL_HINT);
  if (options.html !== undefined) await writePage(options.html, report);

  // Explanations may quote a conversation, and this output ends up in logs.
  for (const { scores } of judges) delete scores?.detail;
  if (options.format === "json") printJson(report);
  else print(renderStatusText(report, colors));
}
