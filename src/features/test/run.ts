// Tests the judges of a plan on their cases.
import { join } from "node:path";
import { AnswerCache } from "../../judging/cache";
import { Comparison } from "../../judging/comparison";
import { plannedValues, type FolderPlan } from "../plan/planning";
import { withClients } from "../plan/clients";
import type { CasesReader } from "./cases/read";
import { MOST_CALLS, runComparison, withJudges, type JudgeOptions } from "./judges";
import { outcomeOf, type Floors } from "./outcome";
import { failedTests, type TestReport } from "./result";
import { select, type Selection } from "./select";
import { subjectsOf } from "./subjects";

export { CasesReader } from "./cases/read";

export interface RunOptions extends JudgeOptions, Floors {
  repeat?: number;
  maxCalls?: number;
  cache?: boolean;
}

const CACHE_FOLDER = join(".evalform", "cache");
const MOST_REPEATS = 100;

/** Needs a plan made with `whole`. With a fault in any cases file, no call is made. */
export async function runTests(
  plan: FolderPlan,
  reader: CasesReader,
  options: RunOptions & Selection,
): Promise<TestReport> {
  const { repeat = 1, maxCalls = MOST_CALLS } = options;
  if (repeat > MOST_REPEATS) throw new Error(`--repeat may be at most ${MOST_REPEATS}.`);
  return withClients(async (apisOf) => {
    const subjects = await subjectsOf(plannedValues(plan), apisOf);
    const { suites, ...found } = await select(subjects, reader, options);
    if (found.errors.length > 0 || suites.length === 0) return { ...failedTests(), ...found };

    return withJudges(options, async (judgeFor) => {
      const cache = options.cache === false ? undefined : new AnswerCache(CACHE_FOLDER);
      const comparison = new Comparison(cache);
      const runs = suites.map((suite) => {
        const judge = judgeFor(suite.subject.stack.connections);
        // The two sides of an unchanged judge are one, whatever space surrounds its prompt.
        const deployed = suite.subject.changed ? suite.deployed : suite.proposed;
        return {
          suite,
          judge,
          trials: comparison.add({ judge, deployed, proposed: suite.proposed }, suite.labelled, repeat),
        };
      });
      const [api] = apisOf(suites[0]!.subject.stack);
      const bill = await runComparison(comparison, { ...options, maxCalls, api }, plan.caller);
      if (cache?.trouble)
        found.warnings.push(`The cache does not work, so calls are paid anew: ${cache.trouble.message}`);
      return {
        ...found,
        bill,
        judges: runs.map(({ suite, trials, judge }) => outcomeOf(suite, trials, judge, options)),
      };
    });
  });
}
