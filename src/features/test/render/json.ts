// A test report for programs.
import type { Interval } from "../../../judging/statistics/intervals";
import {
  judgeFails,
  testsFail,
  type CaseResult,
  type JudgeResult,
  type Performance,
  type TestReport,
} from "../result";

const ends = (interval: Interval | null): number[] | null => interval && [interval.low, interval.high];
const idsOf = (cases: CaseResult[]): string[] => cases.map(({ id }) => id);

function performanceJson(side: Performance, numeric: boolean): object {
  const { version, model, right, agreement, unreadable, kappa, labels } = side;
  const byLabel = (value: (row: Performance["labels"][number]) => unknown): object =>
    Object.fromEntries(labels.map((row) => [row.label, value(row)]));
  return {
    version,
    model,
    right,
    agreement: agreement?.value ?? null,
    agreement_interval: ends(agreement),
    unreadable,
    kappa,
    ...(numeric
      ? { mean_error: side.meanError, spearman: side.spearman }
      : {
          recall: byLabel((row) => row.right / row.cases),
          // No label is empty, so that key is free for unreadable answers.
          confusion: byLabel(({ given }) =>
            Object.fromEntries([...given].map(([label, count]) => [label ?? "", count])),
          ),
        }),
  };
}

function judgeJson(judge: JudgeResult): object {
  const { name, stack, verdict, cases, unlabelled, unanswered, failures, faults, notes, numeric } = judge;
  const shown = new Map([...judge.broken, ...judge.fixed, ...judge.wrong].map((one) => [one.id, one]));
  return {
    name,
    stack,
    verdict,
    passed: !judgeFails(judge),
    cases,
    unlabelled,
    unanswered,
    p_value: judge.pValue,
    worse_labels: judge.worseLabels,
    agreement_change: judge.agreementChange?.value ?? null,
    agreement_change_interval: ends(judge.agreementChange),
    detectable_drop: judge.detectableDrop,
    broken: idsOf(judge.broken),
    fixed: idsOf(judge.fixed),
    wrong: idsOf(judge.wrong),
    before: judge.before && performanceJson(judge.before, numeric),
    after: performanceJson(judge.after, numeric),
    faults,
    failures,
    notes,
    answers: [...shown.values()].map(({ id, required, details }) => ({ id, required, ...details })),
  };
}

export function testsJson(report: TestReport): object {
  const { judges, untested, errors, warnings, bill } = report;
  return { passed: !testsFail(report), judges: judges.map(judgeJson), untested, errors, warnings, ...bill };
}
