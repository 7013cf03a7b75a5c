// The wording that the terminal and Markdown share. `safe` escapes users' text for the one or the other.
import { meanText, plural } from "../../shared/words";
import {
  judgeFails,
  type Answer,
  type CaseResult,
  type JudgeResult,
  type Performance,
  type TestReport,
  type TestVerdict,
  type Untested,
} from "../result";

export type Safe = (text: string) => string;

/** The one line of a judge: "Tone is worse", and the figures that follow it. */
export interface Summary {
  mood: "bad" | "doubtful" | "good";
  lead: string;
  rest: string;
}

const MOST_LABELS = 3;

const LEADS: Record<TestVerdict, string> = {
  worse: "is worse",
  incomplete: "could not be fully tested",
  better: "is better",
  "no-clear-change": "shows no clear change",
  unchanged: "is unchanged",
  "no-baseline": "has no baseline",
};

const amount = (value: number): string => String(Math.round(value * 10) / 10);
const figure = (value: number | null): string => (value === null ? "undefined" : value.toFixed(2));

/** Only all is 100%, and only none 0%. */
function percent(part: number): string {
  const whole = Math.round(part * 100);
  return `${part > 1e-9 && part < 1 - 1e-9 ? Math.min(99, Math.max(1, whole)) : whole}%`;
}

/** The deployed version, where that is another, and the proposed one. */
function sidesOf({ verdict, before, after }: JudgeResult): Performance[] {
  return before && verdict !== "unchanged" ? [before, after] : [after];
}

const across = (judge: JudgeResult, text: (side: Performance) => string): string =>
  sidesOf(judge).map(text).join(" → ");
const judgedOf = ({ cases, unanswered }: JudgeResult): number => cases - unanswered;

/** Where two results share a name, each says its stack, or else its versions. */
function titlesOf({ judges, untested }: TestReport): Map<JudgeResult | Untested, string> {
  const all = [...judges, ...untested];
  return new Map(
    all.map((one) => {
      const namesakes = all.filter((other) => other !== one && other.name === one.name);
      const stack = namesakes.some((other) => other.stack !== one.stack) && one.stack;
      const twin = namesakes.some((other) => other.stack === one.stack) && "after" in one;
      const marks = [stack, twin && across(one, ({ version }) => `v${version ?? "?"}`)].filter(Boolean);
      return [one, marks.length > 0 ? `${one.name} (${marks.join(", ")})` : one.name];
    }),
  );
}

function dropText(judge: JudgeResult): string {
  const { detectableDrop: drop, numeric } = judge;
  if (drop === null) return "too few cases ever to fail as worse";
  const size = `${plural(drop, "case")} (${percent(drop / judgedOf(judge))})`;
  return `it takes a net loss of ${numeric ? "about " : ""}${size} to fail as worse`;
}

function summaryOf(judge: JudgeResult, title: string, safe: Safe): Summary {
  const { verdict, broken, fixed, unanswered, faults, detectableDrop } = judge;
  const recall = (label: string): string =>
    `${safe(label)} ${across(judge, ({ labels }) => {
      const { right, cases } = labels.find((row) => row.label === label)!;
      return percent(right / cases);
    })}`;
  const judged = judgedOf(judge) > 0 && (verdict !== "incomplete" || unanswered > 0);
  const parts = [
    unanswered > 0 && `${unanswered} of ${plural(judge.cases, "case")} got no answer`,
    verdict === "incomplete" && unanswered === 0 && "its change of model was not tried",
    judged && judge.numeric && `mean error ${across(judge, ({ meanError }) => meanText(meanError!))}`,
    judged && `${across(judge, ({ right }) => amount(right))} of ${judgedOf(judge)} right`,
    judge.pValue !== null && `${broken.length} broken, ${fixed.length} fixed`,
    judge.worseLabels.slice(0, MOST_LABELS).map(recall).join(", "),
    ...faults,
    (verdict === "no-clear-change" || verdict === "unchanged") && dropText(judge),
    verdict === "no-baseline" && faults.length === 0 && "it is not compared, so it cannot fail as worse",
  ];
  const fails = judgeFails(judge);
  // A loss that chance may explain is no failure, and no all-clear either.
  const lost = verdict === "no-baseline" ? judge.wrong.length > 0 : broken.length > fixed.length;
  const doubtful = verdict !== "better" && (detectableDrop === null || lost);
  const lead = faults.length > 0 && verdict !== "worse" ? `fails, and ${LEADS[verdict]}` : LEADS[verdict];
  return {
    mood: fails ? "bad" : doubtful ? "doubtful" : "good",
    lead: `${safe(title)} ${lead}`,
    rest: `${parts.filter(Boolean).join("; ")}.`,
  };
}

function untestedSummary({ reason, unlabelled, failed }: Untested, title: string, safe: Safe): Summary {
  const rest = {
    "no-cases": "it changes, and has no cases.",
    "no-labels": `it has no cases with a label, and ${unlabelled} unlabelled.`,
    unknown: "one of its versions is not known before apply, or cannot be read.",
  }[reason];
  return { mood: failed ? "bad" : "doubtful", lead: `${safe(title)} was not tested`, rest };
}

/** A heading row, then a row for each figure, with a cell for each version. */
export function figureRows(judge: JudgeResult, safe: Safe): string[][] {
  if (judgedOf(judge) === 0) return [];
  const sides = sidesOf(judge);
  const row = (title: string, cell: (side: Performance) => string): string[] => [title, ...sides.map(cell)];
  const role = (side: Performance): string =>
    side === judge.after && judge.verdict !== "unchanged" ? "Proposed" : "Deployed";
  return [
    row("", (side) => `${role(side)}${side.version === null ? "" : ` v${side.version}`}`),
    ...(judge.after.model === null ? [] : [row("Model", ({ model }) => safe(model!))]),
    row(
      "Agreement (95% interval)",
      ({ agreement: it }) => `${percent(it!.value)} (${percent(it!.low)} to ${percent(it!.high)})`,
    ),
    ...(judge.numeric
      ? [
          row("Mean error", ({ meanError }) => meanText(meanError!)),
          row("Spearman", (it) => figure(it.spearman)),
        ]
      : [row("Kappa", ({ kappa }) => figure(kappa))]),
    ...(sides.some(({ unreadable }) => unreadable > 0)
      ? [row("Unreadable answers", (it) => String(it.unreadable))]
      : []),
    // Recall, with the rest of that label's row of the confusion matrix.
    ...judge.after.labels.map(({ label, cases }, index) =>
      row(`Expected ${safe(label)} (${cases})`, ({ labels }) => {
        const { right, given } = labels[index]!;
        const others = [...given].filter(([other]) => other !== label).sort(([, a], [, b]) => b - a);
        const mistakes = others.map(
          ([other, count]) => `${amount(count)} ${other === null ? "unreadable" : `as ${safe(other)}`}`,
        );
        return [`${percent(right / cases)} right`, ...mistakes].join(", ");
      }),
    ),
  ];
}

/** Whole sentences. */
export function remarksOf(judge: JudgeResult, safe: Safe): string[] {
  const { pValue, agreementChange: change, unlabelled, verdict } = judge;
  const points = (part: number): string => `${part > 0 ? "+" : ""}${amount(part * 100)}`;
  const chance = (p: number): string => (p < 0.0001 ? "below 0.0001" : p.toPrecision(2));
  const remarks = [
    change &&
      `Agreement moves by ${points(change.value)} points (95% interval ${points(change.low)} to ${points(change.high)}). The p-value for a loss on all cases together is ${chance(pValue!)}.`,
    (verdict === "worse" || verdict === "better") &&
      judge.detectableDrop !== null &&
      `On this set ${dropText(judge)}.`,
    ...judge.failures.map(({ kind, message }) => `No answer (${kind}): ${safe(message)}`),
    unlabelled > 0 && `Not run: ${plural(unlabelled, "unlabelled case")}.`,
    ...judge.notes.map(safe),
  ];
  return remarks.filter((remark) => typeof remark === "string");
}

/** What a reader must see first. Without a comparison, that is every wrong case. */
export function caseGroups({
  broken,
  fixed,
  wrong,
  pValue,
  faults,
}: JudgeResult): [title: string, cases: CaseResult[]][] {
  const brokenIds = new Set(broken.map(({ id }) => id));
  const required = wrong.filter((one) => one.required);
  const rest = wrong.filter((one) => !one.required && !brokenIds.has(one.id));
  const groups: [string, CaseResult[]][] = [
    ["Required, and wrong", required],
    ["Broken", broken.filter((one) => !one.required)],
    [pValue === null ? "Wrong" : "Still wrong", pValue === null || faults.length > 0 ? rest : []],
    ["Fixed", fixed],
  ];
  return groups.filter(([, cases]) => cases.length > 0);
}

/** The case's own line, then one for each version's answer. */
export function caseLines({ id, details }: CaseResult, { verdict }: JudgeResult, safe: Safe): string[] {
  if (!details) return [safe(id)];
  const line = (side: string, { result, reason }: Answer): string =>
    `${side} ${result === null ? "gave no score" : `said ${safe(String(result))}`}: ${safe(reason)}`;
  const { expected, before, after } = details;
  return [
    `${safe(id)}, expected ${safe(String(expected))}`,
    ...(before ? [line("deployed", before)] : []),
    ...(verdict === "unchanged" ? [] : [line("proposed", after)]),
  ];
}

/** Every judge's line, failures first. */
export function summariesOf(
  report: TestReport,
  safe: Safe,
): (Summary & { title: string; judge?: JudgeResult })[] {
  const order = ["bad", "doubtful", "good"];
  return [...titlesOf(report)]
    .map(([one, title]) =>
      "after" in one
        ? { ...summaryOf(one, title, safe), title, judge: one }
        : { ...untestedSummary(one, title, safe), title },
    )
    .sort((a, b) => order.indexOf(a.mood) - order.indexOf(b.mood));
}
