// Plans one stack, and reads the engine's answer into a report.
import { existsSync, rmSync } from "node:fs";
import { SCORER_TYPE } from "../../model/scorer/declaration";
import type { Connection } from "../../engine/plugin/hosting";
import type { StackChanges } from "./read/changes";
import { stackDigest } from "./read/digest";
import type { Workspace } from "./report";
import { isFailure, sortDiagnostics, type Diagnostic } from "../../engine/diagnostic";
import { withAddresses } from "./read/name-taken";
import type { PlanJson } from "../../engine/plan-json";
import type { PlannedStack } from "./read/second-plan";
import { withoutSecrets } from "./read/secrets";
import { readDiagnostics, type EngineDiagnostic } from "../../engine/read-diagnostics";
import type { Stack } from "../../engine/stack";
import type { PlanRequest, Workdir } from "../../engine/workdir";

/** A stack, ready for the engine. */
export interface Target {
  stack: Stack;
  workdir: Workdir;
  planFile: string;
  /** What its provider blocks resolved to. Holds keys. */
  connections: Connection[];
}

export interface StackPlan extends PlannedStack {
  target: Target;
  /** Whether an apply has anything to do, if only to the state. */
  applicable: boolean;
  /** The engine's whole plan, where it was read. */
  json: PlanJson | null;
}

export interface PlanSettings extends Omit<PlanRequest, "file"> {
  /** Reads the engine's plan even when it has no changes. */
  whole?: boolean;
  /** Leaves the changes unread. */
  diagnosticsOnly?: boolean;
}

function workspacesOf(connections: Connection[]): Workspace[] {
  const all = connections.map(({ serverUrl, workspace }) => workspace ?? { id: serverUrl, name: serverUrl });
  return [...new Map(all.map((workspace) => [workspace.id, workspace])).values()];
}

/** `json` is the plan, if it has been read. After an error of ours it is worth reading, even a failed one. */
export async function diagnosticsOf(
  { stack, workdir, planFile }: Target,
  raw: EngineDiagnostic[],
  json: PlanJson | null = null,
): Promise<Diagnostic[]> {
  const diagnostics = readDiagnostics(raw, stack);
  const wanted = diagnostics.some((it) => isFailure(it) && it.code && it.address) && existsSync(planFile);
  const plan = json ?? (wanted ? await workdir.show(planFile).catch(() => null) : null);
  return sortDiagnostics(withoutSecrets(withAddresses(diagnostics, plan), plan));
}

export async function planStack(target: Target, settings: PlanSettings): Promise<StackPlan> {
  const { stack, workdir, planFile, connections } = target;
  rmSync(planFile, { force: true });
  const stream = await workdir.plan({ ...settings, file: planFile });
  const failed = [...stream.diagnostics, ...stack.diagnostics].some(isFailure);

  let json: PlanJson | null = null;
  let read: StackChanges = { changes: [], outside: [], content: [], editedScorers: new Map() };
  if (!failed && !settings.diagnosticsOnly && (stream.touchesResources || settings.whole)) {
    const [shown, { readChanges }] = await Promise.all([workdir.show(planFile), import("./read/changes")]);
    json = shown;
    read = readChanges(shown);
  }

  const diagnostics = [...(await diagnosticsOf(target, stream.diagnostics, json)), ...stack.diagnostics];
  const workspaces = workspacesOf(connections);
  const { changes, outside, content, editedScorers } = read;
  const digest = failed ? null : stackDigest(stack.name, workspaces, content);
  return {
    target,
    json,
    report: { name: stack.name, digest, workspaces, changes, outside, diagnostics, secondPlan: [] },
    applicable: !failed && (stream.touchesResources || stream.changesOutputs),
    dependencies: stack.dependencies,
    changesOutputs: stream.changesOutputs,
    readScorers: stream.reads.flatMap(({ address, type, id }) =>
      type === SCORER_TYPE && id ? { address, slug: id } : [],
    ),
    editedScorers,
    waitsFor: new Set(),
  };
}
