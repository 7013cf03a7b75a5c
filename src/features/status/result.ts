// What `evalform status` knows. A count that is null is unknown, never zero.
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
  evaluation_name: string;
  output_spec: OutputSpec;
  sampling: Sampling | null;
  state: JudgeState;
  /** The scores that `selected` and the sampling lead one to expect. */
  expected: number | null;
  /** Scores per selected span. */
  coverage: number | null;
  scores: Scores | null;
}

export interface Scores {
  count: number;
  /** Results of the same name on an earlier kind of scale, which the other figures leave out. */
  other_scale: number;
  last_at: string | null;
  /** Null also for labels, and with no scores. */
  mean: number | null;
  /** For the other scales: each label of the scale, then any that it used to have. */
  labels: LabelCount[];
  /** Only the points that have scores, oldest first. */
  trend: TrendPoint[];
  /** Read for the page alone. */
  detail?: { values: { value: number; count: number }[] | null; newest: SpanResult[] };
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

export const GRANULARITY_MS = { minute: 60_000, hour: 3_600_000, day: 86_400_000 };
