// evalform plan
import { failedReport, failOnWarnings } from "../features/plan/diagnostics";
import { planJson } from "../features/plan/json";
import type { PlanReport } from "../features/plan/report";
import { addSharing } from "../features/plan/sharing";
import { hasWork } from "../features/plan/summary";
import { note, print, printJson } from "./shared/output";
import { withPlan } from "../features/plan/planning";
import type { EngineOptions } from "../features/plan/session";
import { showFailures, showPlan } from "./shared/show";
import type { TestOptions } from "../features/test";
import type { TrafficOptions } from "../features/traffic";
import { terminal } from "./shared/terminal";

export interface PlanOptions extends EngineOptions, TrafficOptions, TestOptions {
  test?: boolean | "with-cases";
  format: "text" | "markdown" | "json";
  out?: string;
  engineJson?: string;
  strict?: boolean;
  detailedExitcode?: boolean;
}

/** Never throws: a failure to plan is a report too, so that it reaches a pull request or a program. */
export function planReport(stacks: string[], options: Omit<PlanOptions, "format">): Promise<PlanReport> {
  return planWithSupplements(stacks, options).catch(failedReport);
}

async function planWithSupplements(
  stacks: string[],
  options: Omit<PlanOptions, "format">,
): Promise<PlanReport> {
  const traffic = options.spans !== undefined || options.since !== undefined;
  const addTests = options.test ? (await import("../features/test")).planTester(stacks, options) : null;
  const whole = traffic || addTests !== null || options.engineJson !== undefined;
  return withPlan(terminal, stacks, { ...options, whole }, async (plan) => {
    await addSharing(plan);
    if (traffic && plan.report.digest !== null)
      await (await import("../features/traffic")).addTraffic(plan, options);
    if (options.strict) failOnWarnings(plan.report);
    if (plan.report.digest !== null) await addTests?.(plan);
    if (options.engineJson !== undefined && plan.report.digest !== null)
      await (await import("../features/plan/policy-json")).savePolicyJson(options.engineJson, plan);
    if (options.out !== undefined && plan.report.digest !== null) {
      await (await import("../features/plan/saved-plan")).savePlan(options.out, plan, options.local === true);
    }
    return plan.report;
  });
}

export async function plan(stacks: string[], options: PlanOptions): Promise<void> {
  const report = await planReport(stacks, options);
  if (options.format === "text") showPlan(report);
  else {
    if (options.format === "json") printJson(planJson(report));
    else print((await import("../features/plan/markdown")).renderMarkdown(report));
    showFailures(report);
  }
  if (report.digest === null) return;
  if (options.out !== undefined) note(`\nSaved the plan. To apply it: evalform apply ${options.out}`);
  if (options.detailedExitcode && hasWork(report)) process.exitCode ??= 2;
}
