// Cuts a judge's scores at each change that the API lets us date, and says how they moved there.
import type { Results } from "../../api/results";
import { shareChange } from "../../judging/statistics/intervals";
import type { Scorer } from "../../model/responses";
import type { OutputSpec } from "../../model/scorer/requests";
import type { EarlierNames } from "./earlier-names";
import type { Attachment } from "./live-evals";
import { meanDifference } from "./mean-difference";
import type { Change, Difference, JudgeStatus, Scores, StatusReport } from "./result";
import { readScores } from "./scores";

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

/** A stretch of time before the last change. */
interface Period {
  scores: Scores;
  /** Whether they are surely of the version that runs, and whether they may be of more than one. */
  current: boolean;
  mixed: boolean;
}

/** When the version that runs was made. The API dates the latest one alone. */
function madeAtOf({ scorerVersion }: Attachment, scorer: Scorer | null): number {
  if (scorerVersion === 1) return -Infinity;
  const latest = scorer?.latest_version;
  return latest?.version === scorerVersion ? Date.parse(latest.created_at ?? "") : NaN;
}

/** The changes under the present name, newest first. The API dates no others. */
function cutsOf({ changedAt, copiedAt }: Attachment, madeAt: number, slackMs: number): number[] {
  const cuts = copiedAt < changedAt ? [changedAt, copiedAt] : [changedAt];
  // The re-pin may have come before the last copy, and is then known only to follow its version.
  return madeAt > 0 && madeAt < cuts.at(-1)! - slackMs ? [...cuts, madeAt] : cuts;
}

/** Scores from 0 to 1, or from 1 to 5, also fit a wider scale, but stay in its lower half while newer ones do not. */
function seemsNarrower({ values }: Scores, newer: Scores[], spec: OutputSpec): boolean {
  if (spec.type !== "numeric" || !values?.length) return false;
  const [lowest, highest] = [values[0]!.value, values.at(-1)!.value];
  const isUsual = spec.max >= 10 ? highest <= 10 : lowest < 1 && highest <= 1;
  const passed = newer.some((scores) => (scores.values?.at(-1)?.value ?? highest) > highest);
  return isUsual && highest > 0 && highest <= spec.max / 2 && passed;
}

/** Only numbers that reach both ends of a scale show that they were given on it. */
function showsScale({ current, scores: { values } }: Period, spec: OutputSpec): boolean {
  if (current || spec.type !== "numeric") return true;
  return values?.[0]?.value === spec.min && values.at(-1)!.value === spec.max;
}

function differences(before: Scores, after: Scores, spec: OutputSpec): Difference[] {
  if (![before, after].every(({ same_scale, count }) => same_scale && count > 0)) return [];
  if (spec.type === "numeric") {
    const [from, to] = [before, after].map(({ count, mean, deviation }) =>
      mean === null ? null : { count, mean, deviation },
    );
    return from && to ? [meanDifference(from, to, spec)] : [];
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
  const { evaluationName: name, changedAt, copiedAt, createdAt, scorerVersion } = judge;
  const spec = judge.config.output_spec;
  const read = (from: number, to: number, of = name): Promise<Scores> =>
    readScores(results.between(from, to), of, spec, granularity);
  const start = ownFrom(judge, settleMs);
  const madeAt = madeAtOf(judge, await sources.scorer);
  const slackMs = settleMs + ONE_REQUEST_MS;
  const cuts = start > changedAt ? cutsOf(judge, madeAt, slackMs) : [];
  const neverRepinned = madeAt < createdAt;
  const sameName = async (cut: number, place: number): Promise<Period> => {
    const current = neverRepinned || cut > copiedAt;
    const isFirst = scorerVersion === 2 && cut <= madeAt + slackMs;
    const scores = await read((cuts[place + 1] ?? createdAt - 1) + 1, cut + 1);
    return { scores, current, mixed: !current && !isFirst };
  };
  const otherName = async (other: string): Promise<Period> => ({
    scores: await read(0, Infinity, other),
    current: neverRepinned,
    mixed: false,
  });
  const { names, unsure } = await sources.earlierNames;
  const [scores, unsure_scores, periods] = await Promise.all([
    read(start, Infinity),
    results
      .named(name)
      .between(changedAt + 1, start)
      .count(),
    Promise.all([...cuts.map(sameName), ...names.slice(0, MOST_EARLIER_NAMES).map(otherName)]),
  ]);
  const earlier = periods.filter((period) => period.scores.count > 0);
  const all = [scores, ...earlier.map((period) => period.scores)];
  const changes = earlier.map((period, place): Change => {
    const { scores: before, current, mixed } = period;
    before.same_scale &&= current || !seemsNarrower(before, all.slice(0, place + 1), spec);
    // Each of several versions may have had a scale of its own.
    if (mixed && !before.same_scale) {
      before.mean = before.deviation = null;
      for (const point of before.trend) point.mean = null;
    }
    return {
      at: place === 0 ? new Date(changedAt).toISOString() : before.last_at!,
      differences: differences(before, all[place]!, spec),
      scale_assumed: !earlier.slice(Math.max(0, place - 1), place + 1).every((one) => showsScale(one, spec)),
      several_versions: mixed,
    };
  });
  const earlier_scores = all[1] ?? (unsure ? null : await read(0, 0));
  return { scores, unsure_scores, earlier_scores, older_scores: all.slice(2), changes };
}
