// evalform apply, and evalform destroy
import { existsSync, statSync, writeFileSync } from "node:fs";
import type { StackPlan } from "../features/plan/plan-stack";
import { APP_FILE } from "../engine/stack";
import type { PlanReport, StackReport } from "../features/plan/report";
import { changesOf } from "../features/plan/summary";
import { applyStack } from "./shared/apply-stack";
import { askApproval, checkStatePersists, type ApprovalOptions } from "./shared/approval";
import { note, print } from "./shared/output";
import { planTargets } from "../features/plan/planning";
import { withSession, type EngineOptions, type Session } from "../features/plan/session";
import { showPlan } from "./shared/show";
import { terminal } from "./shared/terminal";

interface ApplyOptions extends EngineOptions, ApprovalOptions {
  expect?: string;
}

function checkDigest({ digest }: PlanReport, { expect }: ApplyOptions): void {
  if (expect === undefined || expect.trim().toLowerCase() === digest) return;
  throw new Error(
    `This is not the plan that was reviewed: its digest is not "${expect}". Nothing was applied. To approve the plan above, apply with --expect ${digest}.`,
  );
}

function noteSecondPlan(stacks: StackReport[]): void {
  if (stacks.length === 0) return;
  const names = stacks.flatMap(({ name }) => name ?? []).join(", ");
  note(`\nA second plan is needed${names && ` for ${names}`}. Run "evalform plan" again.`);
}

/** Plans, shows the plan and has it approved. Null when it failed. */
async function approvedPlans(
  session: Session,
  options: ApplyOptions,
  destroy: boolean,
): Promise<StackPlan[] | null> {
  const { report, plans } = await planTargets(session, { destroy });
  showPlan(report);
  if (report.digest === null) return null;
  checkDigest(report, options);
  checkStatePersists(
    plans.some(({ target }) => target.workdir.keepsStateInFile()),
    options,
  );
  if (changesOf(report).length > 0 && options.expect === undefined) {
    await askApproval(
      destroy ? "Destroy all this? A deleted live eval cannot be brought back." : "Apply these changes?",
      options,
    );
  }
  return plans;
}

/** For a stack whose plan an earlier stack's apply has overtaken. Null when it may not be applied. */
async function planAgain(
  session: Session,
  first: StackPlan,
  options: ApplyOptions,
): Promise<StackPlan | null> {
  const { report, plans } = await planTargets({ ...session, targets: [first.target] });
  if (report.digest === first.report.digest) return plans[0]!;
  if (report.digest !== null && options.expect !== undefined) return null;
  print("\nPlanned again, now that what it depends on is applied.");
  showPlan(report);
  if (report.digest === null) return null;
  if (changesOf(report).length > 0) await askApproval("Apply these changes too?", options);
  return plans[0]!;
}

async function applyInOrder(session: Session, plans: StackPlan[], options: ApplyOptions): Promise<void> {
  const applied = new Set<string | null>();
  const withheld = new Map<string | null, StackReport>();
  const outdated: StackReport[] = [];
  for (const first of plans) {
    const { name } = first.report;
    const waitsFor = [...first.waitsFor];
    let plan: StackPlan | null = first;
    if (first.dependencies.some((it) => withheld.has(it))) plan = null;
    else if (waitsFor.some((it) => applied.has(it))) plan = await planAgain(session, first, options);
    if (process.exitCode) return;

    if (!plan || waitsFor.some((it) => !applied.has(it))) outdated.push(first.report);
    if (plan?.applicable && !(await applyStack(plan.target, plan.report))) return;
    if (plan) applied.add(name);
    else withheld.set(name, first.report);
  }
  noteSecondPlan(outdated);
  const unmet = [...withheld.values()].filter(({ changes }) => changes.length > 0).map(({ name }) => name);
  if (unmet.length > 0)
    throw new Error(`The reviewed changes no longer hold, and were not applied, for ${unmet.join(", ")}.`);
}

async function applySaved(path: string, options: ApplyOptions): Promise<void> {
  const { readSavedPlan } = await import("../features/plan/saved-plan");
  const { report, stacks, local } = readSavedPlan(path);
  if (options.local && !local) throw new Error(`${path} was planned for a real workspace, not with --local.`);
  if (options.var ?? options.varFile)
    throw new Error("A saved plan has its variables already. Leave them out.");
  showPlan(report);
  checkDigest(report, options);
  checkStatePersists(
    stacks.some(({ stateInFile }) => stateInFile),
    { ...options, local },
  );

  const names = report.stacks.flatMap(({ name }) => name ?? []);
  const plannedFor = report.stacks.flatMap(({ workspaces }) => workspaces.map(({ id }) => id));
  await withSession(terminal, names, { ...options, local, plannedFor }, async ({ targets }) => {
    for (const [index, stack] of report.stacks.entries()) {
      const target = targets.find((it) => it.stack.name === stack.name);
      if (!target) throw new Error(`${path} was not planned in this folder.`);
      const { plan } = stacks[index]!;
      if (plan === null) continue;
      writeFileSync(target.planFile, plan, "base64");
      if (!(await applyStack(target, stack))) return;
    }
    noteSecondPlan(report.stacks.filter(({ secondPlan }) => secondPlan.length > 0));
  });
}

export async function apply(words: string[], options: ApplyOptions): Promise<void> {
  const [only, ...more] = words;
  // Only an app has stacks to name.
  const isFile = (word: string): boolean =>
    statSync(word, { throwIfNoEntry: false })?.isFile() || !existsSync(APP_FILE);
  if (only && more.length === 0 && isFile(only)) return applySaved(only, options);
  await withSession(terminal, words, options, async (session) => {
    const plans = await approvedPlans(session, options, false);
    if (plans) await applyInOrder(session, plans, options);
  });
}

export async function destroy(stacks: string[], options: ApplyOptions): Promise<void> {
  await withSession(terminal, stacks, options, async (session) => {
    const plans = await approvedPlans(session, options, true);
    if (plans) await applyInOrder(session, plans.toReversed(), options);
  });
}
