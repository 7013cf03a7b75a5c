// `evalform status`: prints the report, and with --check sets the exit code.
import { status, type StatusOptions } from "../features/status";
import { renderStatusText } from "../features/status/render/text";
import { failuresOf } from "../features/status/render/words";
import { colors, note, print, printJson } from "./shared/output";
import { terminal } from "./shared/terminal";

export async function showStatus(
  names: string[],
  options: StatusOptions & { format: "text" | "json"; check?: boolean; managed?: boolean },
): Promise<void> {
  const stored = options.managed
    ? await (await import("../features/plan/managed")).managedObjects(terminal, options)
    : undefined;
  const report = await status(names, { ...options, stored }, terminal);
  if (options.format === "json") printJson(report);
  else print(renderStatusText(report, colors));
  const failures = options.check ? failuresOf(report) : [];
  for (const failure of failures) note(`Error: ${failure}`);
  if (failures.length > 0) process.exitCode = 1;
}
