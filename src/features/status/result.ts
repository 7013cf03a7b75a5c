// What `evalform status` knows. A count that is null is unknown, never zero.
import type { Estimate } from "../../judging/statistics/intervals";
import type { Sampling } from "../../model/live-eval/requests";
import type { OutputSpec } from "../../model/scorer/requests";

export interface StatusReport {
  workspace: string | null;
  from: string;
  to: string;
  /** The width of each point of a trend. */
  granularity: "minute" | "hour" | "day";
  /** When `read` is below `total`, the numbers of spans are estimates. */
  spans: { read: number; total: number } | null;
  live_evals: LiveEvalStatus[];
  /** The names of live evals whose form evalform does not know. */
  left_out: string[];
  /** With `--managed`: the addresses of the state's live evals that the workspace no longer has. */
  deleted?: string[];
  /** With `--compare`. */
  comparison?: Comparison;
  /** What could not be read, and hints. */
  notes: string[];
}

export interface LiveEvalStatus {
  id: string;
  name: string;
  enabled: boolean;
  /** ORed. An empty one selects every span. */
  filters: string[];
  updated_at: string | null;
  /** The spans of the window that today's filters select. */
  selected: number | null;
  judges: JudgeStatus[];
}

export type JudgeState =
  | "scoring"
  | "paused"
  /** It scores, but fewer spans than sampling explains. */
  | "degraded"
  /** Spans were due a score and got none. */
  | "no-scores"
  /** Spans were selected, but too few since the last change to call that a fault. */
  | "waiting"
  | "no-traffic"
  | "unknown";

export interface JudgeStatus {
  name: string;
  scorer_slug: string;
  pinned_version: number;
  latest_version: number | null;
  /** Whether the latest version's config differs from the one that runs. */
  stale: boolean | null;
  model: string;
  /** Of the copy that runs. It equals `config_hash` in the state of the scorer at that version. */
  config_hash: string;
  evaluation_name: string;
  output_spec: OutputSpec;
  sampling: Sampling | null;
  state: JudgeState;
  /** Why it is `degraded`. */
  shortfall: Shortfall | null;
  /** The scores that the selected spans since `coverage_since`, and the sampling, lead one to expect. */
  expected: number | null;
  /** Scores per selected span since `coverage_since`. */
  coverage: number | null;
  /** The live eval's last change, or the window's start if too few spans have come since. */
  coverage_since: string;
  /** Those since the live eval's last change, which are surely this version's. */
  scores: Scores | null;
  /** The number from the first minutes after that change, which either version may have given. */
  unsure_scores: number | null;
  /** Those from before that change, back to the one before it where that can be told. */
  earlier_scores: Scores | null;
  /** Those from before each further change, newest first. */
  older_scores: Scores[];
  /** Newest first: from `earlier_scores` to `scores`, then from each of `older_scores` to the next. */
  changes: Change[];
  /** Read for the page alone. */
  examples?: Examples;
}

export interface Shortfall {
  since: string;
  expected: number;
  scored: number;
  /** Whether these count a sample of the spans. */
  sampled: boolean;
}

export interface Scores {
  evaluation_name: string;
  count: number;
  /** Numbers among labels, or labels among numbers, which the other figures leave out. */
  other_scale: number;
  /** False if the scores do not seem to be on the judge's present scale. The API keeps no earlier one. */
  same_scale: boolean;
  last_at: string | null;
  /** Null also for labels, with no scores, and for scores that may be on several scales. */
  mean: number | null;
  /** The standard deviation. */
  deviation: number | null;
  /** How often each number was given, lowest first. Null for labels, and if the server cannot count them. */
  values: ValueCount[] | null;
  /** For the other scales: each label of the scale, then any that it used to have. */
  labels: LabelCount[];
  /** Only the points that have scores, oldest first. */
  trend: TrendPoint[];
}

/** With the ends of its 95% interval, where one can be given. */
export interface Difference {
  /** The label whose share moved, or null for the mean. */
  label: string | null;
  value: number;
  low: number | null;
  high: number | null;
}

export interface Change {
  /** The live eval's last change. For an older one, the last score before it. */
  at: string;
  /** None across two scales, or with no scores on one side. */
  differences: Difference[];
  /** Whether the differences rest on a scale that the earlier numbers fit, but may not have been given on. */
  scale_assumed: boolean;
  /** Whether the scores before it may be of more than one version. */
  several_versions: boolean;
}

export interface ValueCount {
  value: number;
  count: number;
}

export interface LabelCount {
  label: string;
  count: number;
}

export interface TrendPoint {
  time: string;
  count: number;
  mean: number | null;
  labels: LabelCount[];
}

export interface SpanResult {
  time: string;
  trace_id: string;
  span_id: string;
  conversation_id: string;
  score: string;
  explanation: string;
}

export interface Examples {
  /** The lowest scores or the rarest labels, since the last change. */
  notable: SpanResult[];
  newest: SpanResult[];
}

export interface Comparison {
  a: string;
  b: string;
  judges: JudgeComparison[];
  /** The judges that have no counterpart in the other live eval. */
  unpaired: string[];
}

export interface JudgeComparison {
  a: string;
  b: string;
  /** The spans that both scored, each since its last change. */
  spans: number | null;
  /** Whether only the newest of them were read. */
  truncated: boolean;
  /** On two scales, nothing is given but `spearman` and the means. */
  same_scale: boolean;
  agreement: Estimate | null;
  kappa: number | null;
  spearman: number | null;
  means: { a: number; b: number } | null;
  /** From A to B. `p_value` is two-sided, and corrected for the number of labels. */
  differences: (Difference & { p_value: number })[];
  /** How often each pair of different verdicts occurs, the most frequent first. */
  splits: { a: string; b: string; count: number }[];
  /** The first hundred, the furthest apart first. */
  disagreements: Disagreement[];
}

export interface Disagreement {
  trace_id: string;
  span_id: string;
  a: string;
  b: string;
  /** For the page alone. */
  explanations?: { a: string; b: string };
}

export function judgesOf(report: StatusReport): JudgeStatus[] {
  return report.live_evals.flatMap(({ judges }) => judges);
}

/** The newest first, in the order of `changes`. */
export function periodsOf({ scores, earlier_scores, older_scores }: JudgeStatus): Scores[] {
  return [scores, earlier_scores, ...older_scores].filter((period) => period !== null);
}

/** What fails `--check`. */
export function isFailing({ state }: JudgeStatus): boolean {
  return state === "no-scores" || state === "degraded" || state === "unknown";
}

export const GRANULARITY_MS = { minute: 60_000, hour: 3_600_000, day: 86_400_000 };
