// Plans the stacks of a session side by side. Every command that needs a plan comes through here.
import { availableParallelism } from "node:os";
import PQueue from "p-queue";
import { planStack, type PlanSettings, type StackPlan, type Target } from "./plan-stack";
import type { Connection } from "../../engine/plugin/hosting";
import { overallDigest } from "./read/digest";
import type { PlanReport, StackReport } from "./report";
import { valuesOf, type StackValues } from "./read/resource-values";
import { noteSecondPlans } from "./read/second-plan";
import { plural } from "../shared/words";
import { currentCommit } from "../shared/git";
import type { Caller } from "../shared/caller";
import { withSession, type EngineOptions, type Session } from "./session";

export interface FolderPlan {
  report: PlanReport;
  /** In the order of the report's stacks. */
  plans: StackPlan[];
  caller: Caller;
}

/** A plan mostly waits for the network, so more run at once than there are cores. */
const STACKS_PER_CORE = 2;

export async function planTargets(
  { targets, signal, caller }: Session,
  settings: Omit<PlanSettings, "watch"> = {},
): Promise<FolderPlan> {
  const queue = new PQueue({ concurrency: STACKS_PER_CORE * availableParallelism() });
  const title = settings.diagnosticsOnly ? "Checking" : "Planning";
  const planned = caller.progress(title, (update) => {
    const refreshed = new Map<Target, number>();
    const plan = (target: Target): Promise<StackPlan> =>
      planStack(target, {
        ...settings,
        watch(stream) {
          if (stream.refreshed === (refreshed.get(target) ?? 0)) return;
          refreshed.set(target, stream.refreshed);
          update(
            `${title}: read ${plural(
              [...refreshed.values()].reduce((a, b) => a + b),
              "resource",
            )}`,
          );
        },
      });
    // Even after a failure, every engine must be done before the provider goes.
    const all = targets.map((target) => queue.add(() => plan(target), { throwOnTimeout: true }));
    return Promise.all(all).finally(() => queue.onIdle());
  });
  const [plans, commit] = await Promise.all([planned, currentCommit()]);
  signal.throwIfAborted();
  if (!settings.destroy && !settings.diagnosticsOnly) noteSecondPlans(plans);
  const stacks = plans.map(({ report }) => report);
  return { report: { digest: overallDigest(stacks), commit, stacks }, plans, caller };
}

export interface PlannedValues extends StackValues {
  report: StackReport;
  /** What the stack's provider blocks resolved to. Holds keys. */
  connections: Connection[];
}

/** Needs a plan made with `whole`. A stack that failed has no resources. */
export function plannedValues({ plans }: FolderPlan): PlannedValues[] {
  return plans.map(({ report, target, json }) => ({
    report,
    connections: target.connections,
    ...valuesOf(json ?? {}),
  }));
}

/** Plans this folder for `work`, during which the local workspace is still served. */
export function withPlan<T>(
  caller: Caller,
  names: string[],
  options: EngineOptions & Pick<PlanSettings, "whole">,
  work: (plan: FolderPlan) => Promise<T>,
): Promise<T> {
  return withSession(caller, names, options, async (session) =>
    work(await planTargets(session, { whole: options.whole })),
  );
}
