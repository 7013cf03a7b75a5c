// `evalform export`: writes a workspace into this folder as code. It changes no file and sends no write.
import { takeInventory, type Folder } from "../features/export/inventory";
import type { Inventory } from "../features/export/model";
import { nameMatcher } from "../features/export/names";
import { summarize } from "../features/export/summary";
import { quoted } from "../model/text";
import { printableLine } from "../features/shared/printable";
import { plural } from "../features/shared/words";
import { withApi } from "../features/shared/api";
import { additionsFor, inspectFolder, type Project } from "../features/export/folder";
import { readWorkspace } from "../features/export/read";
import { colors, note, print } from "./shared/output";
import { withProgress } from "./shared/progress";
import { writeNew } from "../features/init/files";
import { indented, RUN, stepsAfter } from "../features/init/steps";

interface ExportOptions {
  language?: Folder["language"];
  local?: boolean;
}

/** Gives what was written, and what to do next. */
async function write(
  inventory: Inventory,
  project: Project,
  options: ExportOptions,
): Promise<[string, string]> {
  const { scorers, liveEvals } = inventory;
  const { files, install, edits } = await additionsFor(inventory, project);
  const prompts = scorers.flatMap(({ promptFile, config }) =>
    promptFile ? [[promptFile, config.prompt_template] as const] : [],
  );
  for (const [path, content] of [...prompts, ...Object.entries(files)]) writeNew(path, content);

  const run = (command: string): string =>
    indented([
      `${project.language === "hcl" ? "evalform" : RUN} ${command}${options.local ? " --local" : ""}`,
    ]);
  const written = [
    ...Object.keys(files),
    ...(prompts.length > 0 ? [`${plural(prompts.length, "file")} in prompts/`] : []),
  ];
  const steps = stepsAfter(install, [
    ...edits,
    project.isNew &&
      !options.local &&
      "For CI, replace the local backend in the code now, before it holds any state.",
    `See that the plan only imports:${run("plan")}`,
    `Put the objects into the state:${run("apply")}`,
  ]);
  const counts = `${plural(scorers.length, "scorer")} and ${plural(liveEvals.length, "live eval")}`;
  return [`Exported ${counts}.\n${written.map((path) => `wrote  ${path}`).join("\n")}`, `Next:\n${steps}`];
}

export async function exportWorkspace(patterns: string[], options: ExportOptions): Promise<void> {
  const project = inspectFolder(options.language);
  const workspace = await withApi(options, (api) =>
    withProgress("Reading the workspace", (onProgress) =>
      readWorkspace(api, nameMatcher(patterns), onProgress),
    ),
  );
  const missed = patterns.find(
    (pattern) => !workspace.everything.map(({ name }) => name).some(nameMatcher([pattern])),
  );
  if (missed !== undefined)
    throw new Error(`No scorer or live eval matches ${quoted(missed)}, so nothing was written.`);
  if (!workspace.models) note("The server did not list its models, so they were not checked.");

  const inventory = takeInventory(workspace, project);
  const isEmpty = inventory.scorers.length + inventory.liveEvals.length === 0;
  const [done, next] = isEmpty
    ? ["There is nothing to export, so nothing was written."]
    : await write(inventory, project, options);
  const sections = summarize(inventory, workspace.everything, project.code.declarations).map(
    ({ heading, lines }) =>
      [colors.bold(heading), ...lines.map((line) => `  ${printableLine(line)}`)].join("\n"),
  );
  print([done, ...sections, next].join("\n\n"));
}
