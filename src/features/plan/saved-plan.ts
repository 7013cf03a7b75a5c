// The file of `plan --out`: the report, and the engine's own plan for each stack.
import { readFileSync, statSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { VERSION } from "../../engine/plugin/identity";
import { emptiedBy } from "./losses";
import type { PlanReport } from "./report";
import type { FolderPlan } from "./planning";

const FORMAT = "evalform-plan";

export interface SavedPlan {
  format: typeof FORMAT;
  /** The release that wrote it. Another one's provider might apply it differently. */
  version: string;
  local: boolean;
  report: PlanReport;
  /** In the order of the report's stacks. `plan` is in base64, and null when there is nothing to apply. */
  stacks: { plan: string | null; stateInFile: boolean; emptied: string[] }[];
}

export async function savePlan(path: string, { report, plans }: FolderPlan, local: boolean): Promise<void> {
  const saved: SavedPlan = {
    format: FORMAT,
    version: VERSION,
    local,
    report: { ...report, supplements: [] },
    stacks: plans.map((it) => ({
      plan: it.applicable ? readFileSync(it.target.planFile, "base64") : null,
      stateInFile: it.target.workdir.keepsStateInFile(),
      emptied: emptiedBy(it),
    })),
  };
  // The engine's plan holds sensitive values in the clear.
  await writeFileAtomic(path, JSON.stringify(saved), { mode: 0o600 }).catch(
    (error: NodeJS.ErrnoException) => {
      throw new Error(`The plan could not be saved as ${path} (${error.code}).`);
    },
  );
}

export function readSavedPlan(path: string): SavedPlan {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no plan file ${path}.`);
  const text = new TextDecoder().decode(readFileSync(path));
  let saved: Partial<SavedPlan> | null = null;
  try {
    saved = JSON.parse(text) as Partial<SavedPlan> | null;
  } catch {
    // The parser's message would quote the file.
  }
  if (saved?.format !== FORMAT) throw new Error(`${path} is not a plan that "evalform plan --out" saved.`);
  if (saved.version !== VERSION) {
    throw new Error(`${path} was saved by evalform ${saved.version}, and this is ${VERSION}. Plan again.`);
  }
  return saved as SavedPlan;
}
