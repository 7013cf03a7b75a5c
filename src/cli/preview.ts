// evalform preview
import { preview as previewOf, type PreviewOptions } from "../features/preview";
import { previewJson } from "../features/preview/json";
import { renderPreviewText, savedText } from "../features/preview/text";
import { colors, note, print, printJson } from "./shared/output";
import { showErrors } from "./shared/show";
import { terminal } from "./shared/terminal";

export async function preview(
  stacks: string[],
  options: PreviewOptions & { format: "text" | "json" },
): Promise<void> {
  const result = await previewOf(terminal, stacks, options);
  if ("failed" in result) return showErrors(result.failed);
  const { previews, saved, errors } = result;
  const [since, judged] = [options.since ?? null, options.judge === true];
  if (options.format === "json") printJson(previewJson(previews, since));
  else if (judged || !saved) print(renderPreviewText(previews, { since, judged }, colors));
  if (saved && saved.added + saved.kept > 0) note(savedText(saved));
  for (const error of errors) note(`Error: ${error}`);
  if (errors.length > 0) process.exitCode = 1;
}
