// All the changes of one stack's plan.
import { readChange, readOutsideChange } from "./change";
import type { Change, OutsideChange } from "../report";
import type { Kind } from "../../../engine/plan-json";
import { kindOf, sidesOf, type PlanJson } from "../../../engine/plan-json";
import { attachmentsOf, nameOf } from "./resource-facts";

export interface StackChanges {
  changes: Change[];
  outside: OutsideChange[];
  /** What the digest covers, one entry for each change. */
  content: unknown[];
  /** The scorers that a data source would see change, by slug. */
  editedScorers: Map<string, Change>;
}

const KIND_ORDER: Kind[] = ["scorer", "live-eval", "other"];

function byKind(a: { kind: Kind }, b: { kind: Kind }): number {
  return KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind);
}

function addReach(plan: PlanJson, scorers: Map<string, Change>): void {
  for (const resource of plan.resource_changes ?? []) {
    if (kindOf(resource.type) !== "live-eval") continue;
    const { after } = sidesOf(resource);
    for (const { key, version } of attachmentsOf(after)) {
      const scorer = scorers.get(key);
      if (!scorer?.version) continue;
      const liveEval = { address: resource.address, name: nameOf(after) };
      if (version === null || version === scorer.version.after) scorer.reaches.push(liveEval);
      else scorer.leavesBehind.push({ ...liveEval, version });
    }
  }
}

export function readChanges(plan: PlanJson): StackChanges {
  const read = (plan.resource_changes ?? []).flatMap((resource) => {
    const result = readChange(resource);
    return result ? { ...result, slug: sidesOf(resource).before.at("slug").value as string } : [];
  });
  const editedScorers = new Map(
    read
      .filter(({ change }) => change.kind === "scorer")
      .filter(({ change }) => change.version ?? change.actions.includes("update"))
      .map(({ slug, change }) => [slug, change]),
  );
  addReach(plan, editedScorers);
  // Other providers report much drift that is no news, so theirs counts only where the plan acts on it.
  const changed = new Set(read.map(({ change }) => change.address));
  const drift = (plan.resource_drift ?? []).filter(
    (it) => kindOf(it.type) !== "other" || changed.has(it.address),
  );
  return {
    changes: read.map(({ change }) => change).sort(byKind),
    outside: drift.flatMap((it) => readOutsideChange(it) ?? []).sort(byKind),
    content: read.map(({ content }) => content),
    editedScorers,
  };
}
