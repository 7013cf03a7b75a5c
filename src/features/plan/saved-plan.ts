// The file of `plan --out`: the report, and the engine's own plan for each stack.
import { readFileSync, statSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { VERSION } from "../../engine/plugin/identity";
import type { PlanReport, Workspace } from "./report";
import type { FolderPlan } from "./planning";

const FORMAT = "evalform-plan";

export interface SavedPlan {
  format: typeof FORMAT;
  /** The release that wrote it. Another one's provider might apply it differently. */
  version: string;
  local: boolean;
  report: PlanReport;
  /** The engine keeps the provider block in its plan, but not the environment. */
  environment: {
    serverUrl: string | null;
    /** Where MISTRAL_API_KEY was used, and whose it was. */
    keyUses: { serverUrl: string; workspace: Workspace }[];
  };
  /** In the order of the report's stacks. `plan` is in base64, and null when there is nothing to apply. */
  stacks: { plan: string | null; stateInFile: boolean }[];
}

const environmentUrl = (): string | null => process.env.MISTRAL_SERVER_URL || null;
const environmentKey = (): string | undefined => process.env.MISTRAL_API_KEY?.trim();

export async function savePlan(path: string, { report, plans }: FolderPlan, local: boolean): Promise<void> {
  const uses = plans
    .flatMap(({ target }) => target.connections)
    .flatMap(({ apiKey, serverUrl, workspace }) =>
      workspace && apiKey === environmentKey() ? [[serverUrl, { serverUrl, workspace }] as const] : [],
    );
  const saved: SavedPlan = {
    format: FORMAT,
    version: VERSION,
    local,
    report: { ...report, supplements: [] },
    environment: { serverUrl: environmentUrl(), keyUses: [...new Map(uses).values()] },
    stacks: plans.map(({ target, applicable }) => ({
      plan: applicable ? readFileSync(target.planFile, "base64") : null,
      stateInFile: target.workdir.keepsStateInFile(),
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

/** Throws if the environment now leads to another workspace than the one that was planned for. */
export async function checkEnvironment({ environment }: SavedPlan): Promise<void> {
  if (environment.serverUrl !== environmentUrl()) {
    throw new Error("MISTRAL_SERVER_URL is not what it was when the plan was saved. Nothing was applied.");
  }
  const apiKey = environmentKey();
  if (!apiKey) return;
  const [{ MistralApi }, { Transport }] = await Promise.all([
    import("../../api/client"),
    import("../../api/http/transport"),
  ]);
  for (const { serverUrl, workspace: planned } of environment.keyUses) {
    const transport = new Transport({ serverUrl, apiKey });
    const { workspace } = await new MistralApi(transport).whoami().finally(() => transport.close());
    if (workspace?.id === planned.id) continue;
    throw new Error(
      `The plan is for the workspace ${planned.name}, and this key is another's. Nothing was applied.`,
    );
  }
}
