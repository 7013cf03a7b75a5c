// The page's charts, as Chart.js configurations. They are plain data, which the page's script draws.
import type { ChartConfiguration } from "chart.js";
import { bin, range, sum } from "d3-array";
import { GRANULARITY_MS, type JudgeStatus, type Scores, type StatusReport, type TrendPoint } from "../result";
import { moment, number } from "../words";

/** Told apart under the common kinds of colour blindness, on a light page and a dark one. */
const COLORS = ["#3f7fd9", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c"];
const MUTED = "#9aa4b280";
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

/** Every step of the window, so that a gap shows as one. */
function timeline(
  { from, to, granularity }: StatusReport,
  { trend }: Scores,
): { labels: string[]; points: (TrendPoint | undefined)[] } {
  const size = GRANULARITY_MS[granularity];
  const stepOf = (time: string): number => Math.floor(Date.parse(time) / size);
  const byStep = new Map(trend.map((point) => [stepOf(point.time), point]));
  const steps = range(stepOf(from), stepOf(to) + 1);
  const [start, end] = granularity === "day" ? [5, 10] : [11, 16];
  return {
    labels: steps.map((step) => moment(new Date(step * size).toISOString()).slice(start, end)),
    points: steps.map((step) => byStep.get(step)),
  };
}

function trendChart(report: StatusReport, { output_spec: spec }: JudgeStatus, scores: Scores): ChartSpec {
  const { labels, points } = timeline(report, scores);
  if (spec.type === "numeric") {
    const data = points.map((point) => point?.mean ?? null);
    const datasets = [
      {
        label: "Mean",
        data,
        borderColor: colorOf(0),
        backgroundColor: colorOf(0),
        borderWidth: 2,
        pointRadius: 2,
        clip: 8,
      },
    ];
    const y = { suggestedMin: spec.min, suggestedMax: spec.max, ticks: { maxTicksLimit: 6 } };
    return {
      title: "Mean score",
      config: { type: "line", data: { labels, datasets }, options: { scales: { x: categories, y } } },
    };
  }
  const datasets = scores.labels.map(({ label }, place) => ({
    label,
    backgroundColor: colorOf(place),
    data: points.map((point) =>
      point ? (100 * (point.labels.find((one) => one.label === label)?.count ?? 0)) / point.count : null,
    ),
  }));
  const scales = {
    x: { ...categories, stacked: true },
    y: { stacked: true, max: 100, ticks: { stepSize: 25 } },
  };
  const plugins = { legend: { display: datasets.length <= COLORS.length } };
  return {
    title: "Label shares, %",
    config: { type: "bar", data: { labels, datasets }, options: { scales, plugins } },
  };
}

function distribution({ output_spec: spec }: JudgeStatus, { labels, detail }: Scores): ChartSpec["config"] {
  if (spec.type !== "numeric") {
    return bars(
      "Scores",
      labels.map(({ label }) => label),
      labels.map(({ count }) => count),
      labels.map((_, place) => colorOf(place)),
    );
  }
  const values = detail?.values;
  if (!values) return "The server could not count the scores by value.";
  // An earlier version may have had a wider scale.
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

export function chartsOf(
  report: StatusReport,
  selected: number | null,
  judge: JudgeStatus,
  scores: Scores,
): ChartSpec[] {
  const { labels, points } = timeline(report, scores);
  const coverage =
    selected === null || judge.expected === null
      ? "The selected spans could not be counted."
      : bars(
          "Spans",
          ["Selected", "Expected", "Scored"],
          [selected, judge.expected, scores.count],
          [MUTED, MUTED, colorOf(0)],
          true,
        );
  return [
    {
      title: `Scores per ${report.granularity}`,
      config: bars(
        "Scores",
        labels,
        points.map((point) => point?.count ?? 0),
        [colorOf(0)],
      ),
    },
    trendChart(report, judge, scores),
    { title: "Distribution", config: distribution(judge, scores) },
    { title: "Coverage", config: coverage },
  ];
}
