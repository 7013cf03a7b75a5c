// A provider block sees only its own resources. This finds a name that two blocks or stacks want in one workspace.
import { diagnostic, type Diagnostic } from "../../engine/diagnostic";
import { kindOf, type ResourceChange } from "../../engine/plan-json";
import { liveEvalNameKey } from "../../model/live-eval/normal";
import { normalText } from "../../model/text";
import type { StackPlan } from "./plan-stack";

export interface ClaimSettings {
  /** All provider blocks reach the local workspace, so code that is right for several workspaces collides there. */
  local: boolean;
  applying: boolean;
}

type Named = { name?: string | null; workspace_id?: string | null } | null;

/** The name that a change newly takes, with its kind and workspace. Null if it takes none, or an unknown one. */
function claimOf({ mode, type, change }: ResourceChange): string | null {
  const [kind, before, after] = [kindOf(type), change.before as Named, change.after as Named];
  if (mode !== "managed" || kind === "other" || !after?.name || !after.workspace_id) return null;
  const key = kind === "scorer" ? normalText : liveEvalNameKey;
  if (before?.name && key(before.name) === key(after.name)) return null;
  return JSON.stringify([kind, after.workspace_id, key(after.name)]);
}

/** It names addresses alone, since the name may be sensitive. */
function claimedTwice(address: string, rival: string, { local, applying }: ClaimSettings): Diagnostic {
  const message = `${address} asks for the same name as ${rival}, in the same workspace.`;
  const detail = local
    ? "With --local, every provider block uses the one local workspace, so only one of them can be applied. Choose it with --target, or name its stack."
    : "Rename one, or use one in both places. If they belong in different workspaces, check each provider's key.";
  const severity = local && !applying ? "warning" : "error";
  return { ...diagnostic(severity, "claimed-twice", message, detail), address };
}

/** Adds its findings to the reports. */
export function checkClaims(plans: StackPlan[], settings: ClaimSettings): void {
  const claimants = new Map<string, { stack: string | null; address: string }>();
  for (const { json, report } of plans) {
    const found: Diagnostic[] = [];
    for (const resource of json?.resource_changes ?? []) {
      const claim = claimOf(resource);
      if (claim === null) continue;
      const first = claimants.get(claim);
      if (!first) claimants.set(claim, { stack: report.name, address: resource.address });
      else {
        const where = first.stack === report.name ? "" : ` of the stack ${first.stack}`;
        found.push(claimedTwice(resource.address, first.address + where, settings));
      }
    }
    const fails = found[0]?.severity === "error";
    report.diagnostics = fails ? [...found, ...report.diagnostics] : [...report.diagnostics, ...found];
    if (fails) report.digest = null;
  }
}
