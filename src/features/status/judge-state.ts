// Tells a judge that fails from one that has had nothing to score.
import type { Sampling } from "../../model/live-eval/requests";
import type { Pipeline } from "../../model/responses";
import type { RunningJudge } from "../../model/live-eval/running";
import type { JudgeState, Scores } from "./result";
import { hashedText } from "../../judging/spans/select";
import type { Attributes } from "../../judging/spans/span";

/** A judge that has been scoring gets this long for a span. */
const SCORING_DELAY_MS = 120_000;
/** Below this chance, sampling is no explanation for silence. */
const BAD_LUCK = 0.01;

export interface SeenSpan {
  attributes: Attributes;
  time: number;
  weight: number;
}

/** The value on which sampling draws for a span, or undefined if it can never be scored. */
export function drawOf(span: SeenSpan, sampling: Sampling | null): unknown {
  return sampling?.type === "attribute_hash" ? hashedText(span.attributes, sampling.attribute) : span;
}

export const rateOf = (sampling: Sampling | null): number => (sampling?.percentage ?? 100) / 100;

/** Blames the judge only for spans that were really seen, and that came after the live eval's last change. */
export function stateOf(
  liveEval: Pipeline,
  { sampling }: RunningJudge,
  selected: SeenSpan[] | null,
  scores: Scores | null,
  now: number,
): JudgeState {
  if (!liveEval.enabled) return "paused";
  if (!scores) return "unknown";
  const since = Math.max(Date.parse(liveEval.updated_at ?? "") || 0, Date.parse(scores.last_at ?? "") || 0);
  const until = scores.last_at ? now - SCORING_DELAY_MS : Infinity;
  const due = selected?.filter(({ time }) => time >= since && time < until) ?? [];
  const draws = new Set(due.map((span) => drawOf(span, sampling)).filter((draw) => draw !== undefined));
  if (draws.size > 0 && (1 - rateOf(sampling)) ** draws.size < BAD_LUCK) return "no-scores";
  if (scores.last_at) return "scoring";
  return selected === null ? "unknown" : selected.length > 0 ? "waiting" : "no-traffic";
}
