// Tells a judge that fails, wholly or in part, from one that has had little to score.
import { rollup, sum } from "d3-array";
import { ApiError } from "../../api/http/errors";
import type { Results } from "../../api/results";
import type { Sampling } from "../../model/live-eval/requests";
import { BAD_LUCK, chanceOfAtMost } from "./chance";
import type { Attachment } from "./live-evals";
import { GRANULARITY_MS, type JudgeState, type Scores, type Shortfall, type StatusReport } from "./result";
import { drawOf, rateOf, weightOf, type SeenSpan, type SeenSpans } from "./seen-spans";
import { SCORING_MS, type Timing } from "./timing";

/** Calls fail now and then, so a judge may miss a tenth of its scores, or a few. */
const ENOUGH = 0.9;
const FEWEST_MISSING = 5;
const FEWEST_SILENT = 3;
/** With this many spans, none of which has the attribute that sampling goes by, no score is to be hoped for. */
const FEWEST_UNDRAWN = 20;
/** With a sample of the spans, the scores of this many are looked up. */
const PROBED_SPANS = 200;

export interface Evidence {
  judge: Attachment;
  scores: Scores;
  /** Those of the judge's result name. */
  results: Results;
  seen: SeenSpans;
  selected: SeenSpan[];
  timing: Timing;
  granularity: StatusReport["granularity"];
}

function drawsOf(spans: SeenSpan[], sampling: Sampling | null): number[] {
  return [...rollup(spans, weightOf, (span) => drawOf(span, sampling)).values()];
}

function tooFew(scored: number, due: SeenSpan[], sampling: Sampling | null, enough = ENOUGH): boolean {
  const expected = weightOf(due) * rateOf(sampling);
  if (scored >= expected * enough || expected - scored < FEWEST_MISSING) return false;
  return chanceOfAtMost(scored / enough, drawsOf(due, sampling), rateOf(sampling)) < BAD_LUCK;
}

/** Whether the spans since the last score are too many for the rate at which scores came until then. */
function isSilent({ judge: { sampling }, scores, results }: Evidence, due: SeenSpan[]): boolean {
  const last = scores.last_at ? Date.parse(scores.last_at) : -Infinity;
  const until = scores.last_at ? results.to - SCORING_MS : Infinity;
  const { length } = drawsOf(
    due.filter(({ time }) => time > last && time < until),
    sampling,
  );
  if (length === 0 || length < Math.min(FEWEST_SILENT, scores.count)) return false;
  // A sender's clock may run ahead, and date a span after its own score.
  if (scores.count >= weightOf(due)) return false;
  const before = weightOf(due.filter(({ time }) => time <= last));
  return (1 - Math.min(rateOf(sampling), before ? scores.count / before : 1)) ** length < BAD_LUCK;
}

async function shortfallSince(evidence: Evidence, from: number, due: SeenSpan[]): Promise<Shortfall | null> {
  const { judge, scores, results, granularity } = evidence;
  const found = (scored: number, spans: SeenSpan[], sampled: boolean, enough?: number): Shortfall | null => {
    if (!tooFew(scored, spans, judge.sampling, enough)) return null;
    const expected = Math.round(weightOf(spans) * rateOf(judge.sampling));
    return { since: new Date(from).toISOString(), expected, scored, sampled };
  };
  const points = scores.trend.filter(({ time }) => Date.parse(time) + GRANULARITY_MS[granularity] > from);
  const scored = sum(points, ({ count }) => count);
  if (due.every(({ weight }) => weight <= 1)) return found(scored, due, false);

  // A burst can skew what a sample stands for, but not whether its own spans were scored.
  const step = Math.ceil(due.length / PROBED_SPANS);
  const probed = due.filter((_, place) => place % step === 0).map((span) => ({ ...span, weight: 1 }));
  const hits = await results
    .ofSpans(probed.map(({ id }) => id))
    .count()
    .catch((error: Error) => (error instanceof ApiError ? null : Promise.reject(error)));
  if (hits !== null) {
    const shortfall = found(hits, probed, true);
    if (shortfall || probed.length * rateOf(judge.sampling) >= 4 * FEWEST_MISSING) return shortfall;
  }
  // Too few of them were due a score, so the totals must do, with a wide margin.
  return due.length >= PROBED_SPANS / 2 ? found(scored, due, false, 0.5) : null;
}

/** Blames the judge only for spans that were really seen, and that came after the live eval's last change. */
export async function healthOf(
  evidence: Evidence,
): Promise<{ state: JudgeState; shortfall: Shortfall | null }> {
  const { judge, scores, results, seen, selected, timing } = evidence;
  const canDraw = (span: SeenSpan): boolean => drawOf(span, judge.sampling) !== undefined;
  const eligible = selected.filter((span) => span.time < timing.dueBefore && canDraw(span));
  const start = Math.max(results.from, judge.changedAt + timing.settleMs);
  const fresh = selected.filter(({ time }) => time >= start);
  const isStarved = scores.count === 0 && fresh.length >= FEWEST_UNDRAWN && !selected.some(canDraw);
  if (isStarved || isSilent(evidence, await seen.since(eligible, start)))
    return { state: "no-scores", shortfall: null };

  // The last hours on their own too, or a good day would hide them.
  const size = GRANULARITY_MS[evidence.granularity];
  const recent = (Math.floor(timing.dueBefore / size) - 1) * size;
  for (const from of recent > start ? [start, recent] : [start]) {
    const shortfall = await shortfallSince(evidence, from, await seen.since(eligible, from));
    if (shortfall) return { state: "degraded", shortfall };
  }
  const state = scores.count > 0 ? "scoring" : selected.length > 0 ? "waiting" : "no-traffic";
  return { state, shortfall: null };
}
