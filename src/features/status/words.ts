// The wording that the terminal and the page share.
import { meanText } from "../shared/words";
import type { JudgeStatus, LiveEvalStatus, StatusReport } from "./result";

export const UNKNOWN = "unknown";
export const NO_LIVE_EVALS = "There are no live evals to show.";

export const number = (value: number): string => value.toLocaleString("en-US", { maximumFractionDigits: 2 });

/** Three digits, so that neither a rare label nor a small rate reads as 0%. */
const percent = (share: number): string =>
  share.toLocaleString("en-US", { style: "percent", maximumSignificantDigits: 3 });

export const moment = (time: string): string => new Date(time).toISOString().slice(0, 16).replace("T", " ");

export function windowText({ from, to }: StatusReport): string {
  return `${moment(from)} to ${moment(to)} UTC`;
}

export function selectedText({ selected }: LiveEvalStatus, { spans }: StatusReport): string {
  if (selected === null || !spans) return UNKNOWN;
  if (spans.read >= spans.total) return number(selected);
  return selected === 0 ? `none of ${number(spans.read)} sampled` : `about ${number(selected)}`;
}

export function versionText({ pinned_version, latest_version, stale }: JudgeStatus): string {
  if (latest_version === null) return `v${pinned_version} (latest unknown)`;
  if (latest_version === pinned_version) return `v${pinned_version} (latest)`;
  return `v${pinned_version} (${stale ? "latest is" : "same as latest,"} v${latest_version})`;
}

export function samplingText({ sampling }: JudgeStatus): string {
  if (!sampling) return "every span";
  const rate = percent(sampling.percentage / 100);
  return sampling.type === "attribute_hash" ? `${rate} by ${sampling.attribute}` : `${rate} at random`;
}

export function coverageText({ coverage, expected, scores }: JudgeStatus): string {
  if (coverage !== null) return percent(coverage);
  return scores && expected === 0 ? "no spans" : UNKNOWN;
}

/** The mean or the labels' shares. Empty without scores. */
export function resultText({ scores, output_spec: spec }: JudgeStatus): string {
  if (!scores?.count) return "";
  if (spec.type === "numeric") {
    const mean = scores.mean === null ? UNKNOWN : meanText(scores.mean);
    return `mean ${mean} (${spec.min} to ${spec.max})`;
  }
  return scores.labels.map(({ label, count }) => `${label} ${percent(count / scores.count)}`).join(", ");
}

export function stateText({ state, scores }: JudgeStatus): string {
  const none = scores?.last_at ? `no scores since ${moment(scores.last_at)}` : "no scores";
  return {
    scoring: "scoring",
    paused: "paused",
    "no-scores": none,
    waiting: "no scores yet",
    "no-traffic": "no traffic seen",
    unknown: UNKNOWN,
  }[state];
}

/** What a reader should know beside one judge's figures. */
export function remarksOn({ state, scores }: JudgeStatus): string[] {
  const remarks = [];
  if (state === "no-scores")
    remarks.push(
      "Spans were due a score and have none. Unless they have only just arrived, the judge is failing: try `evalform preview --judge`.",
    );
  if (state === "waiting")
    remarks.push("Too few spans were due a score since the last change to tell whether it works.");
  if (scores?.other_scale)
    remarks.push(`Left out: ${number(scores.other_scale)} on an earlier kind of scale.`);
  return remarks;
}

export function judgesOf(report: StatusReport): JudgeStatus[] {
  return report.live_evals.flatMap(({ judges }) => judges);
}

export function totalsOf(report: StatusReport): { running: number; stale: number; silent: number } {
  const judges = judgesOf(report);
  return {
    running: report.live_evals.filter(({ enabled }) => enabled).length,
    stale: judges.filter(({ stale }) => stale).length,
    silent: judges.filter(({ state }) => state === "no-scores").length,
  };
}
