// One judge's scores, read from the workspace and summed up.
import { groups, sum } from "d3-array";
import { MAX_GROUPS, type Group, type Results } from "../../api/results";
import type { OutputSpec } from "../../model/scorer/requests";
import { compareText } from "../../model/text";
import { ApiError } from "../../api/http/errors";
import type { LabelCount, Scores, StatusReport } from "./result";

const NEWEST_RESULTS = 20;

/** A time with no zone is in UTC. */
const utc = (time: string): string =>
  new Date(/Z$|[+-]\d\d:\d\d$/.test(time) ? time : `${time}Z`).toISOString();
const labelOf = (group: Group): string => group.dimensions?.score_label ?? "";
const countOf = (members: Group[]): number => sum(members, (group) => group.metric_value);

function labelCounts(members: Group[], spec: OutputSpec): LabelCount[] {
  if (spec.type === "numeric") return [];
  const counts = new Map(
    (spec.type === "boolean" ? ["true", "false"] : spec.labels).map((label) => [label, 0]),
  );
  for (const [label, same] of groups(members, labelOf)) counts.set(label, countOf(same));
  return [...counts].map(([label, count]) => ({ label, count }));
}

/** Null if the server cannot group by value, which its documentation does not promise. */
async function countsByValue(results: Results): Promise<{ value: number; count: number }[] | null> {
  try {
    const rows = await results.aggregate({
      metric: { measure: "score_value", aggregation: "count" },
      dimensions: ["score_value", "score_label"],
    });
    if (rows.length >= MAX_GROUPS) return null;
    return rows
      .filter((row) => !labelOf(row))
      .map((row) => ({ value: row.dimensions?.score_value ?? 0, count: row.metric_value ?? 0 }));
  } catch (error) {
    if (error instanceof ApiError) return null;
    throw error;
  }
}

export async function readScores(
  results: Results,
  spec: OutputSpec,
  granularity: StatusReport["granularity"],
  withDetail: boolean,
): Promise<Scores> {
  const newest = await results.newest(withDetail ? NEWEST_RESULTS : 1);
  const isNumeric = spec.type === "numeric";
  const overTime = (measure: "score_value" | "score_label", aggregation: "count" | "avg"): Promise<Group[]> =>
    results.aggregate({
      metric: { measure, aggregation },
      dimensions: ["score_label"],
      time_dimension: { granularity },
    });
  const [counts, means, values] = await Promise.all([
    newest[0] ? overTime("score_label", "count") : [],
    newest[0] && isNumeric ? overTime("score_value", "avg") : [],
    newest[0] && isNumeric && withDetail ? countsByValue(results) : null,
  ]);
  if (counts.length >= MAX_GROUPS) throw new ApiError("There are too many labels to count.", "refused");

  // A result name can outlive a change of scale, and a label's `score_value` is filler that must not be averaged.
  const onScale = (group: Group): boolean => (labelOf(group) === "") === isNumeric;
  const current = counts.filter((group) => onScale(group) && group.metric_value);
  const meanAt = new Map(means.filter(onScale).map((group) => [group.time_bucket, group.metric_value]));
  const trend = groups(current, (group) => group.time_bucket)
    .flatMap(([time, members]) =>
      time
        ? {
            time: utc(time),
            count: countOf(members),
            mean: meanAt.get(time) ?? null,
            labels: labelCounts(members, spec),
          }
        : [],
    )
    .sort((a, b) => compareText(a.time, b.time));
  const count = countOf(current);
  const hasMean = trend.length > 0 && trend.every(({ mean }) => mean !== null);
  const shown = newest.map(({ timestamp, score_label, score_value, ...rest }) => ({
    ...rest,
    time: utc(timestamp),
    score: score_label || String(score_value),
  }));
  return {
    count,
    other_scale: countOf(counts) - count,
    last_at: shown[0]?.time ?? null,
    mean: hasMean ? sum(trend, (point) => point.mean! * point.count) / count : null,
    labels: labelCounts(current, spec),
    trend,
    ...(withDetail && { detail: { values, newest: shown } }),
  };
}
