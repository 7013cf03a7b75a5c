// From the answers on a suite to its verdict.
import { rollup, sum } from "d3-array";
import type { Draw, Trial } from "../../judging/comparison";
import type { Judge } from "../../judging/judge";
import { pairedShareChange } from "../../judging/statistics/intervals";
import { fewestBroken, pairedTest } from "../../judging/statistics/paired";
import { isAnswer, resultOf, sameScale, type Failure, type Verdict } from "../../judging/verdict";
import type { ScorerConfig } from "../../model/scorer/requests";
import { plural, SENSITIVE } from "../shared/words";
import { grade, performanceOf, type Grade } from "./grade";
import { maskedModels, maskedText } from "./judges";
import type { Answer, CaseResult, JudgeResult, Performance, TestVerdict } from "./result";
import { readingOf, translated, type Answers, type Reading, type Said } from "./scales";
import type { Release } from "./subjects";
import type { Labelled, Suite } from "./suite";

export interface Floors {
  minAgreement?: number;
  maxError?: number;
}

interface Graded {
  item: Labelled;
  /** Null without a baseline, or where its scale lacks what the case expects. */
  before: Grade | null;
  after: Grade;
  /** The same answers, as they count beside `before`. */
  beside: Grade;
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

/** How the deployed version's answers count. Null where they do not. */
function baselineOf({ deployed, proposed }: Suite, trials: Trial<Labelled>[]): Reading | null {
  if (!deployed) return null;
  const [from, to] = [deployed.config.output_spec, proposed.config.output_spec];
  const saidBy = (side: "deployed" | "proposed"): Said[] =>
    trials.flatMap(({ item: { expected }, [side]: draws }) =>
      verdictsOf(draws).flatMap((it) => (it.ok ? { expected, result: resultOf(it.score) } : [])),
    );
  const reading = readingOf(from, to, { deployed: saidBy("deployed"), proposed: saidBy("proposed") });
  return reading && (sameScale(from, to) || trials.some(({ item }) => reading.covers(item.expected)))
    ? reading
    : null;
}

function scaleNotes({ subject, proposed }: Suite, reading: Reading | null): string[] {
  if (!subject.deployed) return [];
  if (!reading) return ["The deployed version has another scale, so the two do not compare."];
  if (sameScale(subject.deployed.config!.output_spec, proposed.config.output_spec)) return [];
  const how = reading.assumed.length > 0 && !subject.sensitive ? `: ${reading.assumed.join(", ")}` : "";
  return [`The scale changes. The deployed version's answers are read on the new one${how}.`];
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

export function outcomeOf(
  suite: Suite,
  trials: Trial<Labelled>[],
  judge: Judge,
  floors: Floors,
): JudgeResult {
  const { subject, proposed } = suite;
  const answered = trials.filter((trial) => failuresOf(trial).length === 0);
  const reading = baselineOf(suite, answered);
  const deployed = reading && suite.deployed;
  const secret = subject.sensitive;
  const spec = proposed.config.output_spec;
  const numeric = spec.type === "numeric";
  const graded = answered.map(({ item, ...draws }): Graded => {
    const after = grade(verdictsOf(draws.proposed), item.expected, spec);
    const read = (side: keyof Answers): Grade | null =>
      reading?.covers(item.expected)
        ? grade(
            verdictsOf(draws[side]).map((it) => translated(it, side, item.expected, reading)),
            item.expected,
            spec,
          )
        : null;
    const [before, beside] = [read("deployed"), read("proposed") ?? after];
    const gain = before ? before.error - beside.error : 0;
    return { item, before, after, beside, gain: Math.abs(gain) <= ROUNDING * after.error ? 0 : gain };
  });
  const paired = reading ? graded.filter(({ before }) => before) : graded;
  const performance = (
    some: Graded[],
    side: "before" | "after" | "beside",
    { version }: Release,
    config: ScorerConfig,
  ): Performance => ({
    version,
    model: judge.modelFor(config),
    ...performanceOf(
      some.map((it) => it[side]!),
      spec,
    ),
    ...(secret && { model: null, labels: [] }),
  });
  const shown = (some: Graded[]): CaseResult[] =>
    some.toSorted((a, b) => Math.abs(b.gain) - Math.abs(a.gain)).map((it) => caseResult(it, secret));

  const test = pairedTest(
    paired.map(({ gain, item }) => ({ gain, label: numeric ? undefined : String(item.expected) })),
  );
  const reach = reachOf({ ...suite, deployed }, trials, judge);
  const compared = reach.verdict === undefined && paired.length > 0;
  const moved = (sign: number): number =>
    sum(paired, (it) => Math.max(0, sign * (it.beside.right - it.before!.right)));
  const gains = graded.filter(({ gain }) => gain > 0).length;
  const atStake = paired.filter(({ before, after }) => numeric || (before ?? after).right > 0).length;
  // The first of each kind names the cause. Later calls may not have been made.
  const failures = rollup(
    trials.flatMap(failuresOf),
    ([first]) => first!,
    ({ kind }) => kind,
  );
  const after = performance(graded, "after", subject.proposed, proposed.config);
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
    before: deployed && performance(paired, "before", subject.deployed!, deployed.config),
    after,
    onBothScales:
      paired.length < graded.length || paired.some((it) => it.beside.right > it.after.right)
        ? { ...performance(paired, "beside", subject.proposed, proposed.config), cases: paired.length }
        : null,
    pValue: compared ? test.overall.worse : null,
    agreementChange: compared ? pairedShareChange(moved(-1), moved(1), paired.length) : null,
    worseLabels: secret ? [] : test.worseLabels,
    broken: shown(graded.filter((it) => it.gain < 0 && it.after.right < 1)),
    fixed: shown(graded.filter((it) => it.gain > 0 && it.before!.right < 1)),
    wrong: shown(graded.filter((it) => it.after.right < 1)),
    detectableDrop: fewestBroken(0, test.tests) > atStake ? null : fewestBroken(gains, test.tests) - gains,
    faults: faultsOf(graded, after, floors),
    notes: [...reach.notes, ...scaleNotes(suite, reading), ...suite.notes],
  };
}
