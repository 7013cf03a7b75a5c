// Two live evals' verdicts on the spans that both scored.
import { deviation, mean, range } from "d3-array";
import type { Evaluation, Results } from "../../api/results";
import { confusionOf, kappa, spearman } from "../../judging/statistics/agreement";
import { pairedShareChange, share } from "../../judging/statistics/intervals";
import { holm, mcnemar, signFlip, type PValues } from "../../judging/statistics/paired";
import { sameScale, toleranceOf } from "../../judging/verdict";
import { verdictOf } from "./examples";
import { meanDifference } from "./mean-difference";
import type { JudgeComparison, JudgeStatus } from "./result";

/** The most results that are read of one judge. */
const COMPARED_RESULTS = 5_000;
const SPANS_PER_LOOKUP = 100;
const MOST_DISAGREEMENTS = 100;

export interface Side {
  status: JudgeStatus;
  /** Those that are surely of what runs now. */
  results: Results;
}

type Pair = [a: Evaluation, b: Evaluation];

const onOneScale = (a: Side, b: Side): boolean => sameScale(a.status.output_spec, b.status.output_spec);
const ofOneScorer = (a: Side, b: Side): boolean => a.status.scorer_slug === b.status.scorer_slug;

/** By scorer, then by scale where that leaves no choice, then the last two that are left. */
export function pairJudges(a: Side[], b: Side[]): { pairs: [Side, Side][]; unpaired: Side[] } {
  const pairs: [Side, Side][] = [];
  const left = (sides: Side[]): Side[] => sides.filter((side) => !pairs.flat().includes(side));
  for (const alike of [ofOneScorer, onOneScale, () => true]) {
    for (const side of left(a)) {
      const [ours, theirs] = [a, b].map((sides) => left(sides).filter((one) => alike(one, side)));
      if (ours!.length === 1 && theirs!.length === 1) pairs.push([side, theirs![0]!]);
    }
  }
  return { pairs, unpaired: left([...a, ...b]) };
}

/** Of a span that was scored twice, the newer result. */
function bySpan(newestFirst: Evaluation[]): Map<string, Evaluation> {
  return new Map(newestFirst.toReversed().map((result) => [`${result.trace_id} ${result.span_id}`, result]));
}

const countOf = ({ status }: Side): number => status.scores?.count ?? 0;

/** Starts from the judge with fewer scores, since the newest of a canary reach further back than production's. */
export async function readPairs(a: Side, b: Side): Promise<Pair[]> {
  const [few, many] = countOf(a) <= countOf(b) ? [a, b] : [b, a];
  const first = bySpan(await few.results.newest(COMPARED_RESULTS));
  const ids = [...new Set([...first.values()].map(({ span_id }) => span_id))];
  const searches =
    countOf(many) <= COMPARED_RESULTS
      ? [many.results]
      : range(0, ids.length, SPANS_PER_LOOKUP).map((at) =>
          many.results.ofSpans(ids.slice(at, at + SPANS_PER_LOOKUP)),
        );
  const second = bySpan(
    (await Promise.all(searches.map((search) => search.newest(COMPARED_RESULTS)))).flat(),
  );
  return [...first].reverse().flatMap(([span, one]): Pair[] => {
    const other = second.get(span);
    return other ? [few === a ? [one, other] : [other, one]] : [];
  });
}

const twoSided = ({ worse, better }: PValues): number => Math.min(1, 2 * Math.min(worse, better));
const gainOf = ([a, b]: Pair): number => b.score_value - a.score_value;

function meanDifferences(pairs: Pair[], scale: { min: number; max: number }): JudgeComparison["differences"] {
  const gains = pairs.map(gainOf);
  const sample = { count: gains.length, mean: mean(gains)!, deviation: deviation(gains) ?? null };
  // Against a constant, Welch's interval is the paired one.
  const difference = meanDifference({ ...sample, mean: 0, deviation: 0 }, sample, scale);
  return [{ ...difference, p_value: twoSided(signFlip(gains)) }];
}

function shareDifferences(verdicts: [string, string][], { status }: Side): JudgeComparison["differences"] {
  const flips = status.scores!.labels.map(({ label }) => ({
    label,
    lost: verdicts.filter(([a, b]) => a === label && b !== label).length,
    gained: verdicts.filter(([a, b]) => a !== label && b === label).length,
  }));
  const plain = flips.map(({ lost, gained }) => twoSided(mcnemar(lost, gained)));
  // The shares of two labels mirror each other, which makes one test.
  const corrected = flips.length > 2 ? holm(plain) : plain;
  return flips.map(({ label, lost, gained }, place) => ({
    label,
    ...pairedShareChange(lost, gained, verdicts.length)!,
    p_value: corrected[place]!,
  }));
}

/** `pairs` is null if they could not be read. */
export function compareJudges(a: Side, b: Side, pairs: Pair[] | null): JudgeComparison {
  const comparison: JudgeComparison = {
    a: a.status.name,
    b: b.status.name,
    spans: pairs && pairs.length,
    truncated: Math.min(countOf(a), countOf(b)) > COMPARED_RESULTS,
    same_scale: onOneScale(a, b),
    agreement: null,
    kappa: null,
    spearman: null,
    means: null,
    differences: [],
    splits: [],
    disagreements: [],
  };
  if (!pairs?.length) return comparison;
  const isNumeric = [a, b].every(({ status }) => status.output_spec.type === "numeric");
  if (isNumeric) {
    const values = pairs.map(([one, other]): [number, number] => [one.score_value, other.score_value]);
    comparison.spearman = spearman(values);
    comparison.means = { a: mean(values, ([one]) => one)!, b: mean(values, ([, other]) => other)! };
  }
  if (!comparison.same_scale) return comparison;

  const spec = a.status.output_spec;
  const verdictsOf = ([one, other]: Pair): [string, string] => [verdictOf(one), verdictOf(other)];
  const verdicts = pairs.map(verdictsOf);
  const split = pairs.filter((pair) =>
    isNumeric ? Math.abs(gainOf(pair)) > toleranceOf(spec) : verdictOf(pair[0]) !== verdictOf(pair[1]),
  );
  return {
    ...comparison,
    agreement: share({ hits: pairs.length - split.length, count: pairs.length }),
    kappa: isNumeric ? null : kappa(confusionOf(verdicts)),
    differences: spec.type === "numeric" ? meanDifferences(pairs, spec) : shareDifferences(verdicts, a),
    splits: [...confusionOf(split.map(verdictsOf))]
      .flatMap(([a, row]) => [...row].flatMap(([b, count]) => (a === b ? [] : { a, b, count })))
      .sort((one, other) => other.count - one.count),
    disagreements: split
      .sort((one, other) => (isNumeric ? Math.abs(gainOf(other)) - Math.abs(gainOf(one)) : 0))
      .slice(0, MOST_DISAGREEMENTS)
      .map(([one, other]) => ({
        trace_id: one.trace_id,
        span_id: one.span_id,
        a: verdictOf(one),
        b: verdictOf(other),
        explanations: { a: one.explanation, b: other.explanation },
      })),
  };
}
