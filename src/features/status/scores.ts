// The scores of one result name in one stretch of time, summed up.
import { groups, sum } from "d3-array";
import { ApiError } from "../../api/http/errors";
import { MAX_GROUPS, type Aggregation, type Group, type Results } from "../../api/results";
import type { OutputSpec } from "../../model/scorer/requests";
import { labelsOf } from "../../model/scorer/scale";
import { compareText } from "../../model/text";
import type { LabelCount, Scores, StatusReport, ValueCount } from "./result";

/** The scores of one time with one label or value. A label's value is filler. */
interface Cell {
  time: string;
  label: string;
  value: number;
  count: number;
}

const countOf = (cells: { count: number }[]): number => sum(cells, ({ count }) => count);
const labelOf = (group: Group): string => group.dimensions?.score_label ?? "";

function cellsOf(rows: Group[], valueOf: (row: Group) => number | null | undefined): Cell[] {
  return rows.flatMap((row) => {
    const { time_bucket: time, metric_value: count } = row;
    return time && count ? { time, label: labelOf(row), value: valueOf(row) ?? NaN, count } : [];
  });
}

/** Mistral does not promise to group by value. Without that, a cell's value is the mean of its time. */
async function readCells(
  results: Results,
  granularity: StatusReport["granularity"],
  isNumeric: boolean,
): Promise<{ cells: Cell[]; byValue: boolean }> {
  const overTime = (metric: Aggregation["metric"], ...more: Aggregation["dimensions"]): Promise<Group[]> =>
    results.aggregate({ metric, dimensions: ["score_label", ...more], time_dimension: { granularity } });
  const counting = { measure: "score_label", aggregation: "count" } as const;
  if (isNumeric) {
    const rows = await overTime(counting, "score_value").catch((error: Error) =>
      error instanceof ApiError ? null : Promise.reject(error),
    );
    if (rows && rows.length < MAX_GROUPS && rows.every(({ dimensions }) => dimensions?.score_value != null))
      return { cells: cellsOf(rows, ({ dimensions }) => dimensions?.score_value), byValue: true };
  }
  const [counts, means] = await Promise.all([
    overTime(counting),
    isNumeric ? overTime({ measure: "score_value", aggregation: "avg" }) : [],
  ]);
  if (counts.length >= MAX_GROUPS) throw new ApiError("There are too many labels to count.", "refused");
  const meanAt = new Map(
    means.filter((row) => !labelOf(row)).map((row) => [row.time_bucket, row.metric_value]),
  );
  return { cells: cellsOf(counts, (row) => meanAt.get(row.time_bucket)), byValue: false };
}

function meanOf(cells: ValueCount[]): number | null {
  const mean = cells.reduce((total, { value, count }) => total + value * count, 0) / countOf(cells);
  return Number.isNaN(mean) ? null : mean;
}

function deviationOf(values: ValueCount[], mean: number): number | null {
  const squares = sum(values, ({ value, count }) => count * (value - mean) ** 2);
  return countOf(values) < 2 ? null : Math.sqrt(squares / (countOf(values) - 1));
}

function fits({ label, value }: Cell, spec: OutputSpec): boolean {
  if (spec.type !== "numeric") return labelsOf(spec).includes(label);
  // A server may keep scores in single precision.
  const slack = 1e-6 * Math.max(Math.abs(spec.min), Math.abs(spec.max));
  return label === "" && !(value < spec.min - slack || value > spec.max + slack);
}

/** `spec` is the judge's present scale. The scores are read as numbers or labels, as the newest of them is. */
export async function readScores(
  all: Results,
  name: string,
  spec: OutputSpec,
  granularity: StatusReport["granularity"],
): Promise<Scores> {
  const results = all.named(name);
  const [newest] = await results.newest(1);
  const isNumeric = newest ? newest.score_label === "" : spec.type === "numeric";
  const { cells, byValue } = newest
    ? await readCells(results, granularity, isNumeric)
    : { cells: [], byValue: true };
  const kept = cells.filter(({ label }) => (label === "") === isNumeric);
  const sameScale = kept.every((cell) => fits(cell, spec));
  const labelCounts = (members: Cell[]): LabelCount[] => {
    if (isNumeric) return [];
    const counts = new Map((sameScale ? labelsOf(spec) : []).map((label) => [label, 0]));
    for (const [label, same] of groups(members, ({ label }) => label)) counts.set(label, countOf(same));
    return [...counts].map(([label, count]) => ({ label, count }));
  };
  const mean = isNumeric ? meanOf(kept) : null;
  const values =
    isNumeric && byValue
      ? groups(kept, ({ value }) => value)
          .map(([value, same]) => ({ value, count: countOf(same) }))
          .sort((a, b) => a.value - b.value)
      : null;
  return {
    evaluation_name: name,
    count: countOf(kept),
    other_scale: countOf(cells) - countOf(kept),
    same_scale: sameScale,
    last_at: newest?.timestamp ?? null,
    mean,
    deviation: values && mean !== null ? deviationOf(values, mean) : null,
    values,
    labels: labelCounts(kept),
    trend: groups(kept, ({ time }) => time)
      .map(([time, members]) => ({
        time,
        count: countOf(members),
        mean: isNumeric ? meanOf(members) : null,
        labels: labelCounts(members),
      }))
      .sort((a, b) => compareText(a.time, b.time)),
  };
}
