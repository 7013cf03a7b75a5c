// Writes a workspace into this folder as code. It changes no file and sends no write.
import { nameMatcher } from "../../model/names";
import { quoted } from "../../model/text";
import { targetsFor } from "../init/environments";
import { writeNew } from "../init/files";
import type { EngineOptions } from "../plan/session";
import { withApi } from "../shared/api";
import type { Caller } from "../shared/caller";
import { additionsFor, inspectFolder, type Additions, type ExportFolder } from "./folder";
import { takeInventory } from "./inventory";
import type { Identity, Inventory, Language } from "./model";
import { readWorkspace } from "./read";

export interface ExportOptions extends EngineOptions {
  language?: Language;
}

export interface ExportResult {
  inventory: Inventory;
  folder: ExportFolder;
  everything: Identity[];
  isLocal: boolean;
  /** Beside the prompts. Null if there was nothing to export. */
  written: Additions | null;
}

export async function exportWorkspace(
  patterns: string[],
  options: ExportOptions,
  caller: Caller,
): Promise<ExportResult> {
  const folder = await inspectFolder(options.language);
  const snapshot = await withApi(options, (api) =>
    caller.progress("Reading the workspace", (update) => readWorkspace(api, nameMatcher(patterns), update)),
  );
  const names = snapshot.everything.map(({ name }) => name);
  const missed = patterns.find((pattern) => !names.some(nameMatcher([pattern])));
  if (missed !== undefined)
    throw new Error(`No scorer or live eval matches ${quoted(missed)}, so nothing was written.`);
  if (!snapshot.models) caller.note("The server did not list its models, so they were not checked.");
  if (!folder.isNew) await (await import("./evaluated")).addEvaluated(folder.code, options, caller);

  const inventory = takeInventory(snapshot, folder);
  const result = { inventory, folder, everything: snapshot.everything, isLocal: !!options.local };
  if (inventory.scorers.length + inventory.liveEvals.length === 0) return { ...result, written: null };
  // The local workspace is not the one that the code is for.
  const written = await additionsFor(
    inventory,
    folder,
    targetsFor(options.local ? null : snapshot.workspace),
  );
  for (const { promptFile, config } of inventory.scorers)
    if (promptFile) writeNew(promptFile, config.prompt_template);
  for (const [path, content] of Object.entries(written.files)) writeNew(path, content);
  return { ...result, written };
}
