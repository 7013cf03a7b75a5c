// Plans one stack, and reads the engine's answer into a report.
import { rmSync } from "node:fs";
import type { Connection } from "../../engine/plugin/hosting";
import { stackDigest } from "./read/digest";
import type { Workspace } from "./report";
import { isFailure, sortDiagnostics } from "../../engine/diagnostic";
import type { ProviderLink } from "../../engine/host";
import { kindOf, withRefreshedRemovals, type PlanJson } from "../../engine/plan-json";
import type { PlannedStack } from "./read/second-plan";
import { readDiagnostics, type EngineDiagnostic, type ReadDiagnostic } from "../../engine/read-diagnostics";
import type { Stack } from "../../engine/stack";
import type { Stream } from "../../engine/stream";
import type { PlanRequest, Workdir } from "../../engine/workdir";

/** A stack, ready for the engine. */
export interface Target {
  stack: Stack;
  workdir: Workdir;
  planFile: string;
  news: ProviderLink["news"];
  forMarks: ProviderLink["forMarks"];
  /** What its provider blocks resolved to. Holds keys. */
  connections: Connection[];
  /** The plan in `planFile`, where it was read. */
  json?: PlanJson | null;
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

/** Call it once after each engine run. `marked` gives the plan that tells what is sensitive, and is called if need be. */
async function readRun(
  { stack, news, connections }: Target,
  raw: EngineDiagnostic[],
  marked: () => Promise<PlanJson>,
  applied = false,
): Promise<ReadDiagnostic[]> {
  const told = await news();
  connections.push(...told.connections);
  const read = readDiagnostics(raw, stack, told.problems);
  const { unplaced } = told;
  if (unplaced.length === 0 && read.every(({ problem }) => !problem)) return read;
  const { needsPlan, withUnplaced, worded } = await import("./read/findings");
  const plan = unplaced.length > 0 || read.some(needsPlan) ? await marked().catch(() => null) : null;
  return worded(withUnplaced(read, unplaced, plan), plan, { applied, besideOthers: stack.name !== null });
}

/** Of an apply. */
export function diagnosticsOf(target: Target, raw: EngineDiagnostic[]): Promise<ReadDiagnostic[]> {
  return readRun(target, raw, async () => target.json ?? markedPlan(target), true);
}

/** Of an apply. Without its plan, none can be shown. */
export async function outputsOf(target: Target, { outputs }: Stream): Promise<Stream["outputs"]> {
  if (Object.values(outputs).every(({ sensitive }) => sensitive)) return outputs;
  const plan = target.json ?? (await markedPlan(target).catch(() => null));
  return plan ? (await import("./read/copies")).withCopiesMarked(outputs, plan) : {};
}

export async function markedPlan({ workdir, planFile }: Target, file = planFile): Promise<PlanJson> {
  const [plan, { withDerivedMarks }] = await Promise.all([workdir.show(file), import("./read/marks")]);
  return withDerivedMarks(withRefreshedRemovals(plan));
}

/** A plan that failed has no entry for what failed. So this makes another, which is read and thrown away. */
async function planForMarks(target: Target, { destroy }: PlanSettings): Promise<PlanJson> {
  const file = `${target.planFile}.marks`;
  try {
    await target.forMarks(() => target.workdir.plan({ file, destroy, glance: true, watch: () => undefined }));
    return await markedPlan(target, file);
  } finally {
    rmSync(file, { force: true });
  }
}

export async function planStack(target: Target, settings: PlanSettings): Promise<StackPlan> {
  const { stack, workdir, planFile, connections } = target;
  rmSync(planFile, { force: true });
  const stream = await workdir.plan({ ...settings, file: planFile });
  const stopped = [...stream.diagnostics, ...stack.diagnostics].some(isFailure);
  const touches = stream.touchesResources || stream.changesOutputs;
  const wanted = !stopped && !settings.diagnosticsOnly && (touches || stream.saysMore || settings.whole);
  const [json, reader, provisioning] = wanted
    ? await Promise.all([markedPlan(target), import("./read/changes"), workdir.provisioning()])
    : [null];

  target.json = json;
  const found = await readRun(
    target,
    stream.diagnostics,
    async () =>
      json ?? (stream.diagnostics.some(isFailure) ? planForMarks(target, settings) : markedPlan(target)),
  );
  const diagnostics = [...sortDiagnostics(found.map((it) => it.diagnostic)), ...stack.diagnostics];
  // The engine does not hear of a key that is refused after it has finished.
  const failed = stopped || diagnostics.some(isFailure);
  const workspaces = workspacesOf(connections);
  const read = json && reader?.readChanges(json, workspaces, provisioning);
  const { changes = [], outside = [], content = [], edited = new Map() } = read ?? {};
  const digest = failed ? null : stackDigest(stack.name, workspaces, content, read?.guessable);
  return {
    target,
    json,
    report: { name: stack.name, digest, workspaces, changes, outside, diagnostics, secondPlan: [] },
    applicable: !failed && (touches || changes.length > 0),
    dependencies: stack.dependencies,
    reads: stream.reads.flatMap(({ address, type, id }) => (id ? { address, kind: kindOf(type), id } : [])),
    missing: found.flatMap(({ diagnostic, problem }) => {
      const name = problem?.missingScorer ?? problem?.missingLiveEval;
      const kind = problem?.missingScorer === undefined ? "live-eval" : "scorer";
      return name === undefined ? [] : { diagnostic, kind, name };
    }),
    edited,
    waitsFor: new Set(),
  };
}
