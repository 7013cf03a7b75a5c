// What the deployed and the proposed version of a judge made of the same spans.
import type { JudgePreview, Sample } from "./preview";
import { resultOf, type Failure, type Score, type Verdict } from "../../judging/verdict";

export interface Distribution {
  /** How often each score or label was given. Scores rise, and labels are in the order of the alphabet. */
  counts: { result: number | string; count: number }[];
  /** Null for labels, and without scores. */
  mean: number | null;
  /** One of each kind, with how many there were. */
  failures: (Failure & { count: number })[];
}

export interface Comparison {
  /** The spans that were judged. */
  spans: number;
  /** Null where only the proposed version ran. */
  deployed: Distribution | null;
  proposed: Distribution;
  /** The spans on which both gave a score, and their means there: a failure on one side must not move them. */
  paired: { spans: number; means: { deployed: number; proposed: number } | null };
  disagreements: { sample: Sample; deployed: Score; proposed: Score }[];
}

function meanOf(scores: Score[]): number | null {
  const values = scores.flatMap(({ value }) => value ?? []);
  return values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : null;
}

function distributionOf(verdicts: Verdict[]): Distribution {
  const counts = new Map<number | string, number>();
  const failures = new Map<string, Failure & { count: number }>();
  for (const verdict of verdicts) {
    if (verdict.ok) counts.set(resultOf(verdict.score), (counts.get(resultOf(verdict.score)) ?? 0) + 1);
    else
      failures.set(verdict.failure.kind, {
        ...(failures.get(verdict.failure.kind) ?? verdict.failure),
        count: (failures.get(verdict.failure.kind)?.count ?? 0) + 1,
      });
  }
  return {
    counts: [...counts].sort(([a], [b]) => (a < b ? -1 : 1)).map(([result, count]) => ({ result, count })),
    mean: meanOf(verdicts.flatMap((verdict) => (verdict.ok ? verdict.score : []))),
    failures: [...failures.values()],
  };
}

/** Null when no span was judged. */
export function compare({ samples }: JudgePreview): Comparison | null {
  const judged = samples.flatMap((sample) => (sample.verdicts ? { sample, ...sample.verdicts } : []));
  if (judged.length === 0) return null;
  const earlier = judged.flatMap(({ deployed }) => deployed ?? []);
  const pairs = judged.flatMap(({ sample, deployed, proposed }) =>
    deployed?.ok && proposed.ok ? { sample, deployed: deployed.score, proposed: proposed.score } : [],
  );
  const deployed = meanOf(pairs.map((pair) => pair.deployed));
  const proposed = meanOf(pairs.map((pair) => pair.proposed));
  return {
    spans: judged.length,
    deployed: earlier.length > 0 ? distributionOf(earlier) : null,
    proposed: distributionOf(judged.map((verdicts) => verdicts.proposed)),
    paired: {
      spans: pairs.length,
      means: deployed === null || proposed === null ? null : { deployed, proposed },
    },
    disagreements: pairs.filter((pair) => resultOf(pair.deployed) !== resultOf(pair.proposed)),
  };
}
