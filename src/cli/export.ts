// evalform export
import { exportWorkspace, type ExportOptions } from "../features/export";
import { exportText } from "../features/export/summary";
import { colors, print } from "./shared/output";
import { terminal } from "./shared/terminal";

export async function exportCommand(patterns: string[], options: ExportOptions): Promise<void> {
  print(exportText(await exportWorkspace(patterns, options, terminal), colors.bold));
}
