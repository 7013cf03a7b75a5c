// All the changes of one stack's plan.
import { kindOf, sidesOf, type Kind, type PlanJson, type ResourceChange } from "../../../engine/plan-json";
import type { Provisioner } from "../../../engine/provisioners";
import type { Action, Change, OutsideChange, Workspace } from "../report";
import { readBesideResources } from "./beside-resources";
import { readChange, readOutsideChange } from "./change";
import { hideCopies } from "./copies";
import { addProvisioners } from "./provisioning";
import { valuesOf } from "./resource-values";
import { Side } from "./side";

export interface StackChanges {
  changes: Change[];
  outside: OutsideChange[];
  /** What the digest covers, one entry for each change. */
  content: unknown[];
  /** Whether a guess at a sensitive value could be tested against a quick hash of `content`. */
  guessable: boolean;
  /** The scorers and live evals that a data source would see change, by id. A scorer's id is its slug. */
  edited: Map<string, Change>;
}

const KIND_ORDER: Kind[] = ["scorer", "live-eval", "other", "output"];

function byKind(a: { kind: Kind }, b: { kind: Kind }): number {
  return KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind);
}

const STATE_ONLY: Action[] = ["import", "move", "forget", "provision"];

function isEdit({ kind, actions }: Change): boolean {
  return kind !== "other" && actions.some((action) => !STATE_ONLY.includes(action));
}

function addReach(resources: ResourceChange[], scorers: Map<string, Change>): void {
  for (const resource of resources.filter(({ type }) => kindOf(type) === "live-eval")) {
    const { name, pins } = new Side("live-eval", sidesOf(resource).after);
    for (const { scorer_slug = "", scorer_version: version } of pins) {
      const scorer = scorers.get(scorer_slug);
      if (!scorer?.version) continue;
      const liveEval = { address: resource.address, name };
      if (version === undefined || version === scorer.version.after) scorer.reaches.push(liveEval);
      else scorer.leavesBehind.push({ ...liveEval, version });
    }
  }
}

export function readChanges(
  plan: PlanJson,
  workspaces: Workspace[] = [],
  provisioners: Provisioner[] = [],
): StackChanges {
  const managed = (plan.resource_changes ?? []).filter(({ mode }) => mode !== "data" && mode !== "ephemeral");
  const resources = managed.flatMap((resource) => {
    const result = readChange(resource, workspaces);
    if (result) addProvisioners(result, resource.change.actions, plan, provisioners);
    return result ? { ...result, id: sidesOf(resource).before.at("id").value as string } : [];
  });
  const edited = new Map(
    resources.filter(({ id, change }) => id && isEdit(change)).map(({ id, change }) => [id, change]),
  );
  addReach(managed, edited);
  const read = [...resources, ...readBesideResources(plan)];
  const changes = read.map(({ change }) => change).sort(byKind);
  const { scorers, liveEvals } = valuesOf(plan);
  hideCopies(changes, plan);

  // Other providers report much drift that is no news, so theirs counts only where the plan acts on it.
  const changed = new Set(changes.map(({ address }) => address));
  const drift = (plan.resource_drift ?? []).filter(
    (it) => kindOf(it.type) !== "other" || changed.has(it.address),
  );
  return {
    changes,
    outside: drift.flatMap((it) => readOutsideChange(it) ?? []).sort(byKind),
    content: read.map(({ content }) => content),
    guessable:
      [...scorers, ...liveEvals].some(({ sensitive }) => sensitive) ||
      changes.some(({ actions }) => actions.includes("unknown") || actions.includes("provision")),
    edited,
  };
}
