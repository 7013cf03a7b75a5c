// From the answers on a suite to its verdict.
import { rollup, sum } from "d3-array";
import type { Draw, Trial } from "../../judging/comparison";
import type { Judge } from "../../judging/judge";
import { pairedShareChange } from "../../judging/statistics/intervals";
import { fewestBroken, pairedTest } from "../../judging/statistics/paired";
import { isAnswer, resultOf, sameScale, type Failure, type Verdict } from "../../judging/verdict";
import type { ScorerConfig } from "../../model/scorer/requests";
import { labelsOf } from "../../model/scorer/scale";
import { plural, SENSITIVE } from "../shared/words";
import { grade, performanceOf, type Grade } from "./grade";
import { maskedModels, maskedText } from "./judges";
import type { Answer, CaseResult, JudgeResult, Performance, TestVerdict } from "./result";
import type { Release } from "./subjects";
import { OTHER_SCALE, type Labelled, type Suite } from "./suite";

export interface Floors {
  minAgreement?: number;
  maxError?: number;
}

interface Graded {
  item: Labelled;
  /** Null without a baseline. */
  before: Grade | null;
  after: Grade;
  gain: number;
}

/** A sum of fractions must not miss a floor that it meets. */
const ROUNDING = 1e-9;

const verdictsOf = (draws: Draw[]): Verdict[] => draws.map(({ verdict }) => verdict!);

/** A prompt that does not render is the version's own fault. */
function failuresOf({ deployed, proposed }: Trial<Labelled>): Failure[] {
  return verdictsOf([...deployed, ...proposed]).flatMap((verdict) =>
    verdict.ok || isAnswer(verdict) || verdict.failure.kind === "render" ? [] : verdict.failure,
  );
}

function answerOf(verdict: Verdict): Answer {
  return verdict.ok
    ? { result: resultOf(verdict.score), reason: verdict.score.explanation }
    : { result: null, reason: verdict.failure.message };
}

/** Of repeats, it shows those that tell most of the change. */
function caseResult({ item, before, after, gain }: Graded, secret: boolean): CaseResult {
  const details = {
    expected: item.expected,
    before: before && answerOf(before.verdicts.at(gain < 0 ? -1 : 0)!),
    after: answerOf(after.verdicts.at(gain > 0 && after.right === 1 ? -1 : 0)!),
  };
  return { id: item.case.id, required: item.case.required, details: secret ? null : details };
}

function faultsOf(graded: Graded[], { agreement, meanError }: Performance, floors: Floors): string[] {
  const { minAgreement, maxError } = floors;
  const required = graded.filter(({ item, after }) => item.case.required && after.right < 1).length;
  const scoreless = graded.length > 0 && graded.every(({ after }) => after.verdicts.every(({ ok }) => !ok));
  // Given both floors, each kind of judge has its own.
  const agreed = meanError !== null && maxError !== undefined ? null : agreement;
  return [
    scoreless && "no answer was a valid score",
    required > 0 && `${plural(required, "required case")} wrong`,
    agreed && agreed.value < (minAgreement ?? 0) - ROUNDING && `agreement below ${minAgreement}`,
    meanError !== null && meanError > (maxError ?? Infinity) + ROUNDING && `mean error above ${maxError}`,
  ].filter((fault) => typeof fault === "string");
}

/** What the two versions' requests say, before any answer is looked at. */
function reachOf(
  { subject, deployed, proposed }: Suite,
  trials: Trial<Labelled>[],
  judge: Judge,
): { verdict?: TestVerdict; notes: string[] } {
  if (!deployed) return { verdict: "no-baseline", notes: [] };
  if (!subject.changed) return { verdict: "unchanged", notes: [] };
  const alike = trials.every((trial) => trial.deployed[0] === trial.proposed[0]);
  const masked = maskedModels(judge, deployed.config, proposed.config);
  if (!masked)
    return { notes: alike ? ["No case reaches the change: both versions read the same on each."] : [] };
  const hidden = { deployed: "one", proposed: "another", used: "its own" };
  return {
    verdict: alike ? "incomplete" : undefined,
    notes: [maskedText(subject.sensitive ? hidden : masked)],
  };
}

function outcomeOn(suite: Suite, trials: Trial<Labelled>[], judge: Judge, floors: Floors): JudgeResult {
  const { subject, deployed, proposed } = suite;
  const secret = subject.sensitive;
  const spec = proposed.config.output_spec;
  const numeric = spec.type === "numeric";
  const graded = trials
    .filter((trial) => failuresOf(trial).length === 0)
    .map(({ item, ...draws }): Graded => {
      const after = grade(verdictsOf(draws.proposed), item.expected, spec);
      const before = deployed && grade(verdictsOf(draws.deployed), item.expected, spec);
      const gain = before ? before.error - after.error : 0;
      return { item, before, after, gain: Math.abs(gain) <= ROUNDING * after.error ? 0 : gain };
    });
  const performance = (
    side: "before" | "after",
    { version }: Release,
    config: ScorerConfig,
  ): Performance => ({
    version,
    model: judge.modelFor(config),
    ...performanceOf(
      graded.map((it) => it[side]!),
      spec,
    ),
    ...(secret && { model: null, labels: [] }),
  });
  const shown = (some: Graded[]): CaseResult[] =>
    some.toSorted((a, b) => Math.abs(b.gain) - Math.abs(a.gain)).map((it) => caseResult(it, secret));

  const test = pairedTest(
    graded.map(({ gain, item }) => ({ gain, label: numeric ? undefined : String(item.expected) })),
  );
  const reach = reachOf(suite, trials, judge);
  const compared = reach.verdict === undefined && graded.length > 0;
  const moved = (sign: number): number =>
    sum(graded, (it) => Math.max(0, sign * (it.after.right - it.before!.right)));
  const gains = graded.filter(({ gain }) => gain > 0).length;
  const atStake = graded.filter(({ before, after }) => numeric || (before ?? after).right > 0).length;
  // The first of each kind names the cause. Later calls may not have been made.
  const failures = rollup(
    trials.flatMap(failuresOf),
    ([first]) => first!,
    ({ kind }) => kind,
  );
  const after = performance("after", subject.proposed, proposed.config);
  return {
    name: subject.title,
    stack: subject.stack.report.name,
    verdict: graded.length < trials.length ? "incomplete" : (reach.verdict ?? test.verdict),
    numeric,
    cases: trials.length,
    unlabelled: suite.unlabelled,
    unanswered: trials.length - graded.length,
    // A server's message may quote the request.
    failures: [...failures.values()].map((it) => (secret ? { ...it, message: SENSITIVE } : it)),
    before: deployed && performance("before", subject.deployed!, deployed.config),
    after,
    pValue: compared ? test.overall.worse : null,
    agreementChange: compared ? pairedShareChange(moved(-1), moved(1), graded.length) : null,
    worseLabels: secret ? [] : test.worseLabels,
    broken: shown(graded.filter((it) => it.gain < 0 && it.after.right < 1)),
    fixed: shown(graded.filter((it) => it.gain > 0 && it.before!.right < 1)),
    wrong: shown(graded.filter((it) => it.after.right < 1)),
    detectableDrop: fewestBroken(0, test.tests) > atStake ? null : fewestBroken(gains, test.tests) - gains,
    faults: faultsOf(graded, after, floors),
    notes: [...reach.notes, ...suite.notes],
  };
}

/**
 * Where labels change, the cases that expect one which stays can still show a loss. They cannot show a gain, since
 * the deployed judge is marked wrong for each label that is gone.
 */
export function outcomeOf(
  suite: Suite,
  trials: Trial<Labelled>[],
  judge: Judge,
  floors: Floors,
): JudgeResult {
  const before = suite.deployed?.config.output_spec;
  if (!before || sameScale(before, suite.proposed.config.output_spec))
    return outcomeOn(suite, trials, judge, floors);
  const alone = outcomeOn(
    { ...suite, deployed: null, notes: [OTHER_SCALE, ...suite.notes] },
    trials,
    judge,
    floors,
  );
  const shared = trials.filter(({ item }) => labelsOf(before).includes(String(item.expected)));
  const note = `The labels change. These figures cover the ${shared.length} of ${plural(trials.length, "case")} whose label both versions have.`;
  const compared = outcomeOn({ ...suite, notes: [note, ...suite.notes] }, shared, judge, {});
  return compared.verdict === "worse" ? { ...compared, faults: alone.faults } : alone;
}
