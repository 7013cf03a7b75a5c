// Plans one stack, and reads the engine's answer into a report.
import { existsSync, rmSync } from "node:fs";
import { SCORER_TYPE } from "../../model/scorer/declaration";
import type { Connection } from "../../engine/plugin/hosting";
import { stackDigest } from "./read/digest";
import type { Workspace } from "./report";
import { isFailure, sortDiagnostics, type Diagnostic } from "../../engine/diagnostic";
import type { ProviderLink } from "../../engine/host";
import { detailOf } from "../../model/problem";
import { storedResources, type PlanJson } from "../../engine/plan-json";
import type { PlannedStack } from "./read/second-plan";
import { withoutSecrets } from "./read/secrets";
import { readDiagnostics, type EngineDiagnostic, type ReadDiagnostic } from "../../engine/read-diagnostics";
import type { Stack } from "../../engine/stack";
import type { PlanRequest, Workdir } from "../../engine/workdir";

/** A stack, ready for the engine. */
export interface Target {
  stack: Stack;
  workdir: Workdir;
  planFile: string;
  news: ProviderLink["news"];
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
  return [...new Map(connections.map(({ workspace: { id, name } }) => [id, { id, name }])).values()];
}

/** Fills addresses into the blocks to paste. An object has an old address only if the state holds it. */
function withAddresses({ diagnostic, problem }: ReadDiagnostic, plan: PlanJson | null): Diagnostic {
  if (!problem?.offer || diagnostic.address === null) return diagnostic;
  const stored = storedResources(plan ?? {}).find(
    ({ mode, values }) => mode === "managed" && (values as { id?: string }).id === problem.offer!.id,
  );
  return {
    ...diagnostic,
    detail: detailOf(problem, diagnostic.address, plan ? (stored?.address ?? null) : undefined),
  };
}

/** Call it once after each engine run. After an error of ours the plan is worth reading, even a failed one. */
export async function diagnosticsOf(
  { stack, workdir, planFile, news, connections }: Target,
  raw: EngineDiagnostic[],
  json: PlanJson | null = null,
): Promise<ReadDiagnostic[]> {
  const told = await news();
  connections.push(...told.connections);
  const read = readDiagnostics(raw, stack, told.problems);
  const wanted =
    read.some(({ diagnostic: it }) => isFailure(it) && it.code && it.address) && existsSync(planFile);
  const plan = json ?? (wanted ? await workdir.show(planFile).catch(() => null) : null);
  const shown = withoutSecrets(
    read.map((it) => withAddresses(it, plan)),
    plan,
  );
  return read.map(({ problem }, index) => ({ problem, diagnostic: shown[index]! }));
}

export async function planStack(target: Target, settings: PlanSettings): Promise<StackPlan> {
  const { stack, workdir, planFile, connections } = target;
  rmSync(planFile, { force: true });
  const stream = await workdir.plan({ ...settings, file: planFile });
  const failed = [...stream.diagnostics, ...stack.diagnostics].some(isFailure);
  const touches = stream.touchesResources || stream.changesOutputs;
  const wanted = !failed && !settings.diagnosticsOnly && (touches || stream.saysMore || settings.whole);
  const [json, reader, provisioning] = wanted
    ? await Promise.all([workdir.show(planFile), import("./read/changes"), workdir.provisioning()])
    : [null];

  const found = await diagnosticsOf(target, stream.diagnostics, json);
  const diagnostics = [...sortDiagnostics(found.map((it) => it.diagnostic)), ...stack.diagnostics];
  const workspaces = workspacesOf(connections);
  const read = json && reader?.readChanges(json, workspaces, provisioning);
  const { changes = [], outside = [], content = [], editedScorers = new Map() } = read ?? {};
  const digest = failed ? null : stackDigest(stack.name, workspaces, content, read?.guessable);
  return {
    target,
    json,
    report: { name: stack.name, digest, workspaces, changes, outside, diagnostics, secondPlan: [] },
    applicable: !failed && (touches || changes.length > 0),
    dependencies: stack.dependencies,
    readScorers: stream.reads.flatMap(({ address, type, id }) =>
      type === SCORER_TYPE && id ? { address, slug: id } : [],
    ),
    missingScorers: found.flatMap(({ diagnostic, problem }) =>
      problem?.missingScorer === undefined ? [] : { diagnostic, name: problem.missingScorer },
    ),
    editedScorers,
    waitsFor: new Set(),
  };
}
