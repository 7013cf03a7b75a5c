// Judge tests, on their own and as a part of a plan. The code that runs them is loaded while the engine plans.
import { setImmediate } from "node:timers/promises";
import { withPlan, type FolderPlan } from "../plan/planning";
import type { StackReport } from "../plan/report";
import type { EngineOptions } from "../plan/session";
import type { Caller } from "../shared/caller";
import { CASES_FOLDER, filesIn, isCasesFile } from "./cases/folder";
import { failedTests, type TestReport } from "./result";
import type { RunOptions } from "./run";
import type { Selection } from "./select";

export interface TestOptions extends RunOptions {
  cases?: string;
}

type Tester = (plan: FolderPlan) => Promise<TestReport>;

/** Its result never throws: a failure is a report too, so that it reaches a pull request or a program. */
function startTester(files: string[], options: TestOptions & Selection): Tester {
  // After the engine has started, and with what reads its plan and words the result.
  const ready = setImmediate()
    .then(() => Promise.all([import("./run"), import("../plan/read/changes"), import("./render/text")]))
    .then(([{ CasesReader, runTests }]) => ({ reader: new CasesReader(files), runTests }));
  return (plan) =>
    ready
      .then(({ reader, runTests }) => runTests(plan, reader, options))
      .catch((error: Error) => failedTests(error.message));
}

/** `stacks` hold the errors of a plan that failed, in which case nothing is tested. */
export async function testJudges(
  caller: Caller,
  scorers: string[],
  options: TestOptions & EngineOptions,
): Promise<{ report: TestReport; stacks: StackReport[] }> {
  const files = filesIn(options.cases);
  if (files.length === 0) {
    const place = `${options.cases ?? CASES_FOLDER}/NAME.jsonl, .csv or .yaml`;
    const first = `evalform preview --since 24h --save-cases ${CASES_FOLDER}/NAME.csv`;
    throw new Error(
      `There are no cases. Put those of the scorer NAME in ${place}. "${first}" writes a first set.`,
    );
  }
  const test = startTester(files, { ...options, scorers, partial: isPartial([], options) });
  return withPlan(caller, [], { ...options, whole: true }, async (plan) => ({
    report:
      plan.report.digest === null
        ? failedTests("The plan failed, so no judge was tested.")
        : await test(plan),
    stacks: plan.report.stacks,
  }));
}

function isPartial(stacks: string[], options: EngineOptions): boolean {
  return stacks.length > 0 || "target" in options;
}

/**
 * What adds the tests of the judges that a plan changes to its report. It needs a plan made with `whole`.
 * Null where `test` is "with-cases", and there are none.
 */
export function planTester(
  stacks: string[],
  options: TestOptions & EngineOptions & { test?: boolean | "with-cases" },
): ((plan: FolderPlan) => Promise<void>) | null {
  const files = filesIn(options.cases);
  if (options.test === "with-cases" && !files.some(isCasesFile)) return null;
  const test = startTester(files, { ...options, partial: isPartial(stacks, options) });
  return async (plan) => {
    const [report, { supplementOf }] = await Promise.all([test(plan), import("./render/supplement")]);
    (plan.report.supplements ??= []).unshift(supplementOf(report));
  };
}
