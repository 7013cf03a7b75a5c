// Cuts a judge's scores at each change that the API lets us date, and says how they moved there.
import type { Results } from "../../api/results";
import { meanChange, shareChange } from "../../judging/statistics/intervals";
import type { Scorer } from "../../model/responses";
import type { EarlierNames } from "./earlier-names";
import type { Attachment } from "./live-evals";
import type { Change, Difference, JudgeStatus, Scores, StatusReport } from "./result";
import { readScores } from "./scores";

/** A version made this shortly before a re-pin was made for it. */
const ONE_APPLY_MS = 3_600_000;
const ONE_REQUEST_MS = 1000;
const MOST_EARLIER_NAMES = 5;

export type History = Pick<JudgeStatus, "unsure_scores" | "earlier_scores" | "older_scores" | "changes"> & {
  scores: Scores;
};

export interface Sources {
  /** Those of the whole window. */
  results: Results;
  granularity: StatusReport["granularity"];
  settleMs: number;
  scorer: Promise<Scorer | null>;
  earlierNames: Promise<EarlierNames>;
}

/** From when the scores under the judge's result name are surely those of what runs now. */
export function ownFrom({ createdAt, changedAt, namedAt }: Attachment, settleMs: number): number {
  // The service may date the rows of one request a little apart.
  const isNewName = Math.max(createdAt, namedAt) >= changedAt - Math.min(settleMs, ONE_REQUEST_MS);
  return isNewName ? changedAt : changedAt + settleMs + 1;
}

/** The changes under the present name, newest first. The API dates no others. */
function cutsOf({ changedAt, copiedAt, scorerVersion }: Attachment, scorer: Scorer | null): number[] {
  const cuts = copiedAt < changedAt ? [changedAt, copiedAt] : [changedAt];
  const latest = scorer?.latest_version;
  const madeAt = latest?.version === scorerVersion ? Date.parse(latest.created_at ?? "") : NaN;
  return scorerVersion > 1 && madeAt < cuts.at(-1)! - ONE_APPLY_MS ? [...cuts, madeAt] : cuts;
}

/** Scores from 1 to 5 also fit a scale of 0 to 10, but then stay in its lower half while the new ones do not. */
function seemsNarrower(
  { values }: Scores,
  own: Scores,
  { config: { output_spec: spec } }: Attachment,
): boolean {
  const [then, now] = [values?.at(-1)?.value, own.values?.at(-1)?.value];
  if (spec.type !== "numeric" || spec.max < 10 || then === undefined || now === undefined) return false;
  return then <= Math.min(10, spec.max / 2) && now > then;
}

function differences(before: Scores, after: Scores): Difference[] {
  if (![before, after].every(({ same_scale, count }) => same_scale && count > 0)) return [];
  if (before.mean !== null && after.mean !== null) {
    const [from, to] = [before, after].map(({ count, mean, deviation }) =>
      deviation === null ? null : { count, mean: mean!, variance: deviation ** 2 },
    );
    const estimate = from && to && meanChange(from, to);
    return [{ label: null, ...(estimate ?? { value: after.mean - before.mean, low: null, high: null }) }];
  }
  return after.labels.map(({ label, count }, place) => ({
    label,
    ...shareChange(
      { hits: before.labels[place]!.count, count: before.count },
      { hits: count, count: after.count },
    )!,
  }));
}

export async function readHistory(judge: Attachment, sources: Sources): Promise<History> {
  const { results, granularity, settleMs } = sources;
  const { evaluationName: name, changedAt, createdAt, scorerVersion } = judge;
  const read = (from: number, to: number, of = name): Promise<Scores> =>
    readScores(results.between(from, to), of, judge.config.output_spec, granularity);
  const start = ownFrom(judge, settleMs);
  const cuts = start > changedAt ? cutsOf(judge, await sources.scorer) : [];
  const { names, unsure } = await sources.earlierNames;
  const [scores, unsure_scores, sameName, otherNames] = await Promise.all([
    read(start, Infinity),
    results
      .named(name)
      .between(changedAt + 1, start)
      .count(),
    Promise.all(cuts.map((cut, place) => read((cuts[place + 1] ?? createdAt - 1) + 1, cut + 1))),
    Promise.all(names.slice(0, MOST_EARLIER_NAMES).map((earlier) => read(0, Infinity, earlier))),
  ]);
  for (const period of [...sameName, ...otherNames])
    period.same_scale &&= scorerVersion === 1 || !seemsNarrower(period, scores, judge);
  // One name may hold several earlier versions, each on a scale of its own.
  for (const period of sameName.filter(({ same_scale }) => !same_scale && scorerVersion > 2)) {
    period.mean = period.deviation = null;
    for (const point of period.trend) point.mean = null;
  }
  const earlier = [...sameName, ...otherNames].filter(({ count }) => count > 0);
  const changes = earlier.map((period, place): Change => ({
    at: place === 0 ? new Date(changedAt).toISOString() : period.last_at!,
    differences: differences(period, earlier[place - 1] ?? scores),
  }));
  const earlier_scores = earlier[0] ?? (unsure ? null : await read(0, 0));
  return { scores, unsure_scores, earlier_scores, older_scores: earlier.slice(1), changes };
}
