// The page's charts, as Chart.js configurations. They are plain data, which the page's script draws.
import type { ChartConfiguration } from "chart.js";
import { bin, range, sum } from "d3-array";
import {
  GRANULARITY_MS,
  periodsOf,
  type JudgeStatus,
  type Scores,
  type StatusReport,
  type TrendPoint,
} from "../result";
import { moment, number } from "../render/words";

/** Told apart under the common kinds of colour blindness, on a light page and a dark one. */
const COLORS = ["#3f7fd9", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c"];
const EARLIER = ["#9aa4b280", "#8590a0"];
const MOST_BARS = 12;

export interface ChartSpec {
  title: string;
  /** A sentence stands for a chart that cannot be drawn. */
  config: ChartConfiguration<"bar" | "line", (number | null)[], string> | string;
}

const colorOf = (place: number): string => COLORS[place % COLORS.length]!;
const counts = { beginAtZero: true, ticks: { precision: 0, maxTicksLimit: 5 } };
const categories = { grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 16 } };

function bars(
  label: string,
  labels: string[],
  data: number[],
  colors: string[],
  sideways = false,
): ChartSpec["config"] {
  return {
    type: "bar",
    data: {
      labels,
      datasets: [{ label, data, backgroundColor: colors, borderRadius: 2, maxBarThickness: 44 }],
    },
    options: sideways
      ? { indexAxis: "y", scales: { x: counts, y: { grid: { display: false } } } }
      : { scales: { x: categories, y: counts } },
  };
}

interface Timeline {
  labels: string[];
  /** Every step of the window, so that a gap shows as one. */
  pointsOf(scores: Scores): (TrendPoint | undefined)[];
  /** For the plugin in browser.ts. */
  plugins: object;
}

function timeline({ from, to, granularity }: StatusReport, { changes }: JudgeStatus): Timeline {
  const size = GRANULARITY_MS[granularity];
  const stepOf = (time: string): number => Math.floor(Date.parse(time) / size);
  const steps = range(stepOf(from), stepOf(to) + 1);
  const [start, end] = granularity === "day" ? [5, 10] : [11, 16];
  return {
    labels: steps.map((step) => moment(new Date(step * size).toISOString()).slice(start, end)),
    pointsOf({ trend }) {
      const byStep = new Map(trend.map((point) => [stepOf(point.time), point]));
      return steps.map((step) => byStep.get(step));
    },
    plugins: { changes: { places: changes.map(({ at }) => Date.parse(at) / size - stepOf(from)) } },
  };
}

/** The scores since the last change in colour, and the earlier ones in grey. */
function series(judge: JudgeStatus): { scores: Scores; label: string; color: string }[] {
  return periodsOf(judge)
    .map((scores, place) =>
      place === 0
        ? { scores, label: `v${judge.pinned_version}`, color: colorOf(0) }
        : { scores, label: "Earlier", color: EARLIER[place % 2]! },
    )
    .filter(({ scores }) => scores.count > 0);
}

function volumeChart({ labels, pointsOf, plugins }: Timeline, judge: JudgeStatus): ChartSpec["config"] {
  const datasets = series(judge)
    .reverse()
    .map(({ scores, label, color }) => ({
      label,
      backgroundColor: color,
      data: pointsOf(scores).map((point) => point?.count ?? 0),
    }));
  const scales = { x: { ...categories, stacked: true }, y: { ...counts, stacked: true } };
  return { type: "bar", data: { labels, datasets }, options: { scales, plugins } };
}

/** Scores on another scale have no place on this axis. */
function trendChart({ labels, pointsOf, plugins }: Timeline, judge: JudgeStatus): ChartSpec["config"] {
  const spec = judge.output_spec;
  const shown = series(judge).filter(({ scores }) => scores.same_scale);
  if (!shown[0]) return "There are no scores on the present scale.";
  if (spec.type === "numeric") {
    const datasets = shown.map(({ scores, label, color }) => ({
      label,
      data: pointsOf(scores).map((point) => point?.mean ?? null),
      borderColor: color,
      backgroundColor: color,
      borderWidth: 2,
      pointRadius: 2,
      clip: 8,
    }));
    const y = { suggestedMin: spec.min, suggestedMax: spec.max, ticks: { maxTicksLimit: 6 } };
    const scales = { x: { ...categories, offset: true }, y };
    return { type: "line", data: { labels, datasets }, options: { scales, plugins } };
  }
  const periods = shown.map(({ scores }) => pointsOf(scores));
  const points = labels.map((_, step) => periods.flatMap((period) => period[step] ?? []));
  const datasets = shown[0].scores.labels.map(({ label }, place) => ({
    label,
    backgroundColor: colorOf(place),
    data: points.map((step) =>
      step.length > 0
        ? (100 * sum(step, (point) => point.labels[place]!.count)) / sum(step, ({ count }) => count)
        : null,
    ),
  }));
  const scales = {
    x: { ...categories, stacked: true },
    y: { stacked: true, max: 100, ticks: { stepSize: 25 } },
  };
  const legend = { display: datasets.length <= COLORS.length };
  return { type: "bar", data: { labels, datasets }, options: { scales, plugins: { ...plugins, legend } } };
}

function distribution({ output_spec: spec }: JudgeStatus, { labels, values }: Scores): ChartSpec["config"] {
  if (spec.type !== "numeric") {
    return bars(
      "Scores",
      labels.map(({ label }) => label),
      labels.map(({ count }) => count),
      labels.map((_, place) => colorOf(place)),
    );
  }
  if (!values) return "The server could not count the scores by value.";
  const all = [spec.min, spec.max, ...values.map(({ value }) => value)];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const isDiscrete = low === high || (all.every(Number.isInteger) && high - low < MOST_BARS);
  const edges = isDiscrete
    ? range(high - low + 1).map((step) => low + step)
    : range(10).map((step) => low + ((high - low) * step) / 10);
  const bins = bin<(typeof values)[number], number>()
    .value(({ value }) => value)
    .domain([low, Infinity])
    .thresholds(edges)(values);
  const names = edges.map((edge, place) =>
    isDiscrete ? String(edge) : `${number(edge)}–${number(edges[place + 1] ?? high)}`,
  );
  return bars(
    "Scores",
    names,
    bins.map((members) => sum(members, ({ count }) => count)),
    [colorOf(0)],
  );
}

function coverageChart({ coverage, expected, sampling }: JudgeStatus): ChartSpec["config"] {
  if (coverage === null || expected === null) return "The selected spans could not be counted.";
  const shares = [sampling?.percentage ?? 100, Number((100 * coverage).toPrecision(3))];
  return bars("% of selected spans", ["Sampling", "Scored"], shares, [EARLIER[0]!, colorOf(0)], true);
}

export function chartsOf(report: StatusReport, judge: JudgeStatus): ChartSpec[] {
  const { scores, output_spec: spec, changes } = judge;
  if (!scores || series(judge).length === 0) return [];
  const time = timeline(report, judge);
  const [marks, since] = changes.length > 0 ? [" (dashed: a change)", " since the last change"] : ["", ""];
  return [
    { title: `Scores per ${report.granularity}${marks}`, config: volumeChart(time, judge) },
    { title: spec.type === "numeric" ? "Mean score" : "Label shares, %", config: trendChart(time, judge) },
    {
      title: `Distribution${since}`,
      config: scores.count > 0 ? distribution(judge, scores) : "No scores yet.",
    },
    { title: "Coverage, %", config: coverageChart(judge) },
  ];
}
