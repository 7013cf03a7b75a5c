// What a test found, as plain data. Texts are users' and judges' as they came, so each form escapes them. What is
// sensitive is already left out.
import type { Estimate } from "../../judging/statistics/intervals";
import type { Failure } from "../../judging/verdict";
import type { Bill } from "./bill";

export type TestVerdict = "worse" | "incomplete" | "better" | "no-clear-change" | "unchanged" | "no-baseline";

/** How one version did. With repeats a case counts in parts, so a count may have a fraction. */
export interface Performance {
  version: number | null;
  /** The model that answered. Null where it is sensitive. */
  model: string | null;
  right: number;
  /** Null without cases. */
  agreement: Estimate | null;
  /** Answers that were unreadable or off the scale, which count as wrong. */
  unreadable: number;
  /** For labels alone. */
  kappa: number | null;
  /** For each label that some case expects. `given` counts the answers by label, where null is an unreadable one. */
  labels: { label: string; cases: number; right: number; given: Map<string | null, number> }[];
  /** For numbers alone. */
  meanError: number | null;
  spearman: number | null;
}

export interface Answer {
  /** Null for one that gave no score. */
  result: string | number | null;
  reason: string;
}

export interface CaseResult {
  id: string;
  required: boolean;
  /** Null where it is sensitive. */
  details: { expected: string | number; before: Answer | null; after: Answer } | null;
}

export interface JudgeResult {
  name: string;
  stack: string | null;
  verdict: TestVerdict;
  numeric: boolean;
  /** Those with a label. */
  cases: number;
  unlabelled: number;
  /** Those with a call that got no answer. No figure counts them. */
  unanswered: number;
  /** One of each kind. */
  failures: Failure[];
  /** Null without a baseline. */
  before: Performance | null;
  after: Performance;
  /** That chance alone makes all cases together look this much worse. Null where nothing was compared. */
  pValue: number | null;
  agreementChange: Estimate | null;
  worseLabels: string[];
  /** The largest change first. */
  broken: CaseResult[];
  fixed: CaseResult[];
  /** All that the proposed version gets wrong. */
  wrong: CaseResult[];
  /** The net loss of cases that the overall test calls worse. Null where no loss could be. */
  detectableDrop: number | null;
  /** Why it fails under any verdict. Our own words. */
  faults: string[];
  notes: string[];
}

/** A judge that was not run. */
export interface Untested {
  name: string;
  stack: string | null;
  reason: "no-cases" | "no-labels" | "unknown";
  unlabelled: number;
  failed: boolean;
}

export interface TestReport {
  judges: JudgeResult[];
  untested: Untested[];
  errors: string[];
  warnings: string[];
  bill: Bill;
}

export function failedTests(...errors: string[]): TestReport {
  return { judges: [], untested: [], errors, warnings: [], bill: { calls: 0, cached: 0, cost: 0 } };
}

export function judgeFails({ verdict, faults }: JudgeResult): boolean {
  return verdict === "worse" || verdict === "incomplete" || faults.length > 0;
}

export function testsFail({ judges, untested, errors }: TestReport): boolean {
  return errors.length > 0 || judges.some(judgeFails) || untested.some(({ failed }) => failed);
}
