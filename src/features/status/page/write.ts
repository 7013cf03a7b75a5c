// Writes the page, with the script that the build has bundled for it.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { packageRoot } from "../../../engine/plugin/identity";
import type { StatusReport } from "../result";
import { renderStatusHtml } from "./html";

export async function writePage(file: string, report: StatusReport): Promise<void> {
  const script = await readFile(join(packageRoot(), "dist", "cli", "status-page.js"), "utf8");
  await writeFileAtomic(file, renderStatusHtml(report, script)).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Cannot write ${file}: ${error.message.split(",")[0]}.`);
  });
}
