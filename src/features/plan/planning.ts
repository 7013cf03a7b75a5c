// Plans the stacks of a session side by side. Every command that needs a plan comes through here.
import { availableParallelism } from "node:os";
import PQueue from "p-queue";
import { planStack, type PlanSettings, type StackPlan, type Target } from "./plan-stack";
import type { Connection } from "../../engine/plugin/hosting";
import { digestOf } from "../../model/digest";
import { checkClaims } from "./claims";
import { checkLosses } from "./losses";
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

/** The engine's warning, which also tells of a `-target` or `-exclude` in `TF_CLI_ARGS`. */
const TARGETING = "Resource targeting is in effect";

/** A part of a plan must never pass for the whole, so it has a digest of its own even where the changes are the same. */
function markPartial(stacks: StackReport[], only: string[]): Pick<PlanReport, "partial"> {
  const warned = stacks.some(({ diagnostics }) => diagnostics.some(({ message }) => message === TARGETING));
  if (only.length === 0 && !warned) return {};
  const targets = [...new Set(only)].sort();
  for (const stack of stacks) {
    stack.diagnostics = stack.diagnostics.filter(({ message }) => message !== TARGETING);
    stack.digest &&= digestOf([stack.digest, "partial", targets]);
  }
  return { partial: { targets } };
}

export async function planTargets(
  session: Session,
  { applying = false, ...settings }: Omit<PlanSettings, "watch"> & { applying?: boolean } = {},
): Promise<FolderPlan> {
  const { targets, signal, caller } = session;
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
  if (!settings.diagnosticsOnly) {
    checkClaims(plans, { local: session.local, applying });
    await checkLosses(session, plans, settings.destroy);
  }
  signal.throwIfAborted();
  session.endTurn();
  const stacks = plans.map(({ report }) => report);
  const partial = markPartial(stacks, session.only);
  return { report: { digest: overallDigest(stacks), commit, stacks, ...partial }, plans, caller };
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
