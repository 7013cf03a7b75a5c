// Plans, has the plan approved, and applies it stack by stack. A refusal is thrown.
import { existsSync, statSync, writeFileSync } from "node:fs";
import { isFailure } from "../../../engine/diagnostic";
import { APP_FILE } from "../../../engine/stack";
import type { Caller } from "../../shared/caller";
import { emptiedBy } from "../losses";
import type { StackPlan, Target } from "../plan-stack";
import { planTargets } from "../planning";
import type { PlanReport, StackReport } from "../report";
import { withSession, type EngineOptions, type Session } from "../session";
import { addSharing } from "../sharing";
import { changesOf } from "../summary";
import { applyStack, type AppliedStack } from "./apply-stack";
import {
  approveEmptying,
  checkDigest,
  checkStateOutsideOutput,
  checkStatePersists,
  requireYes,
  type Ask,
  type GuardOptions,
} from "./guards";

export interface ApplyOptions extends EngineOptions, GuardOptions {
  destroy?: boolean;
}

/** Whoever watches an apply. */
export interface Operator extends Caller {
  /** `again` is for a stack whose first plan an earlier stack's apply has overtaken. */
  showPlan(report: PlanReport, again: boolean): void;
  showApplied(stack: AppliedStack): void;
  ask: Ask;
}

export interface ApplyResult {
  /** Whether a plan or an apply had errors, which were shown. */
  failed: boolean;
  /** The stacks that must be planned again. */
  outdated: StackReport[];
  /** Those of them whose reviewed changes no longer hold, and were not applied. */
  withheld: StackReport[];
}

const FAILED: ApplyResult = { failed: true, outdated: [], withheld: [] };

class Run {
  constructor(
    private readonly operator: Operator,
    private readonly options: ApplyOptions,
  ) {}

  async fresh(session: Session): Promise<ApplyResult> {
    const { destroy } = this.options;
    const plan = await planTargets(session, { destroy, applying: true });
    const { report, plans } = plan;
    await addSharing(plan);
    this.operator.showPlan(report, false);
    if (report.digest === null) return FAILED;
    checkDigest(report, this.options);
    checkStatePersists(
      plans.some(({ target }) => target.workdir.keepsStateInFile()),
      this.options,
    );
    checkStateOutsideOutput(
      plans.flatMap((it) => (it.applicable ? it.target.stack : [])),
      this.options,
    );
    await this.approve(
      report,
      plans,
      destroy ? "Destroy all this? A deleted live eval cannot be brought back." : "Apply these changes?",
    );
    return this.inOrder(session, destroy ? plans.toReversed() : plans);
  }

  async saved(path: string): Promise<ApplyResult> {
    const { operator, options } = this;
    const { report, stacks, local } = (await import("../saved-plan")).readSavedPlan(path);
    if (options.local && !local)
      throw new Error(`${path} was planned for a real workspace, not with --local.`);
    if (options.target) throw new Error("A saved plan is applied whole. Give --target to plan.");
    operator.showPlan(report, false);
    checkDigest(report, options);
    checkStatePersists(
      stacks.some(({ stateInFile }) => stateInFile),
      { ...options, local },
    );

    const emptied = stacks.flatMap((it) => it.emptied);
    if (emptied.length > 0 && options.expect === undefined)
      await approveEmptying(operator.ask, report, emptied, options);

    const names = report.stacks.flatMap(({ name }) => name ?? []);
    const plannedFor = report.stacks.flatMap(({ workspaces }) => workspaces.map(({ id }) => id));
    return withSession(operator, names, { ...options, local, plannedFor }, async ({ targets, endTurn }) => {
      endTurn();
      checkStateOutsideOutput(
        targets.map(({ stack }) => stack),
        { ...options, local },
      );
      for (const [index, stack] of report.stacks.entries()) {
        const target = targets.find((it) => it.stack.name === stack.name);
        if (!target) throw new Error(`${path} was not planned in this folder.`);
        const { plan } = stacks[index]!;
        if (plan === null) continue;
        writeFileSync(target.planFile, plan, "base64");
        if (!(await this.applied(target, stack))) return FAILED;
      }
      return {
        failed: false,
        outdated: report.stacks.filter((it) => it.secondPlan.length > 0),
        withheld: [],
      };
    });
  }

  private async approve(report: PlanReport, plans: StackPlan[], question: string): Promise<void> {
    const { expect, autoApprove, destroy } = this.options;
    if (changesOf(report).length === 0 || expect !== undefined) return;
    const emptied = destroy ? [] : plans.flatMap(emptiedBy);
    if (emptied.length > 0) await approveEmptying(this.operator.ask, report, emptied, this.options);
    else if (!autoApprove) await requireYes(this.operator.ask, question);
  }

  private async applied(target: Target, report: StackReport): Promise<boolean> {
    const stack = await applyStack(this.operator, target, report);
    this.operator.showApplied(stack);
    return !stack.diagnostics.some(isFailure);
  }

  /** Null when the new plan may not be applied. One that failed has no digest. */
  private async planAgain(session: Session, first: StackPlan, all: StackPlan[]): Promise<StackPlan | null> {
    const plan = await planTargets({ ...session, targets: [first.target], removed: [] });
    const { report, plans } = plan;
    if (report.digest === first.report.digest) return plans[0]!;
    if (report.digest !== null && this.options.expect !== undefined) return null;
    await addSharing(plan, all);
    this.operator.showPlan(report, true);
    if (report.digest !== null) await this.approve(report, plans, "Apply these changes too?");
    return plans[0]!;
  }

  private async inOrder(session: Session, plans: StackPlan[]): Promise<ApplyResult> {
    const applied = new Set<string | null>();
    const withheld = new Map<string | null, StackReport>();
    const outdated: StackReport[] = [];
    for (const first of plans) {
      const waitsFor = [...first.waitsFor];
      let plan: StackPlan | null = first;
      if (first.dependencies.some((it) => withheld.has(it))) plan = null;
      else if (waitsFor.some((it) => applied.has(it))) plan = await this.planAgain(session, first, plans);
      if (plan?.report.digest === null) return FAILED;

      if (!plan || waitsFor.some((it) => !applied.has(it))) outdated.push(first.report);
      if (plan?.applicable && !(await this.applied(plan.target, plan.report))) return FAILED;
      if (plan) applied.add(first.report.name);
      else withheld.set(first.report.name, first.report);
    }
    return {
      failed: false,
      outdated,
      withheld: [...withheld.values()].filter((it) => it.changes.length > 0),
    };
  }
}

/** `words` name stacks, or one saved plan. */
export function applyFolder(
  operator: Operator,
  words: string[],
  options: ApplyOptions,
): Promise<ApplyResult> {
  const run = new Run(operator, options);
  // Only an app has stacks to name.
  const isFile = (word: string): boolean =>
    statSync(word, { throwIfNoEntry: false })?.isFile() || !existsSync(APP_FILE);
  if (!options.destroy && words.length === 1 && isFile(words[0]!)) return run.saved(words[0]!);
  return withSession(operator, words, options, (session) => run.fresh(session));
}
