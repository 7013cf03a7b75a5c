// The single results that the page lists: the lowest scores or the rarest labels, and the newest.
import type { Evaluation, Results } from "../../api/results";
import type { Examples, Scores, SpanResult } from "./result";

const NEWEST = 20;
const LOWEST = 10;
const RAREST = { labels: 3, each: 5 };

export const verdictOf = ({ score_label, score_value }: Evaluation): string =>
  score_label || String(score_value);

function shown(evaluation: Evaluation): SpanResult {
  const { timestamp: time, trace_id, span_id, conversation_id, explanation } = evaluation;
  return { time, trace_id, span_id, conversation_id, score: verdictOf(evaluation), explanation };
}

/** A search cannot sort by score, so the counts say below which one to look. */
async function lowest(results: Results, { values }: Scores): Promise<Evaluation[]> {
  let count = 0;
  const edge = values?.find((one) => (count += one.count) >= LOWEST) ?? values?.at(-1);
  if (!edge) return [];
  const [below, upTo] = await Promise.all([
    results.where("score_value", "<", edge.value).newest(LOWEST),
    results.where("score_value", "<=", edge.value).newest(2 * LOWEST),
  ]);
  return [...below, ...upTo.filter(({ score_value }) => score_value >= edge.value)]
    .sort((a, b) => a.score_value - b.score_value)
    .slice(0, LOWEST);
}

async function rarest(results: Results, { labels }: Scores): Promise<Evaluation[]> {
  const given = labels.filter(({ count }) => count > 0).sort((a, b) => a.count - b.count);
  const rare = given.slice(0, -1).slice(0, RAREST.labels);
  const found = rare.map(({ label }) => results.where("score_label", "=", label).newest(RAREST.each));
  return (await Promise.all(found)).flat();
}

/** `results` are those that `scores` sums up. */
export async function readExamples(results: Results, scores: Scores): Promise<Examples> {
  const [notable, newest] = await Promise.all([
    (scores.labels.length > 0 ? rarest : lowest)(results, scores),
    results.newest(NEWEST),
  ]);
  return { notable: notable.map(shown), newest: newest.map(shown) };
}
