// The wording that the terminal and the page share.
import { quoted } from "../../../model/text";
import { isFailing, judgesOf, type JudgeStatus, type LiveEvalStatus, type StatusReport } from "../result";

export const UNKNOWN = "unknown";
export const NO_LIVE_EVALS = "There are no live evals to show.";

export const number = (value: number): string => value.toLocaleString("en-US", { maximumFractionDigits: 2 });

/** Three digits, so that neither a rare label nor a small rate reads as 0%. */
export const percent = (share: number): string =>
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

/** Such as `mistral-small-latest, config 1f0c9a2e`. */
export function configText({ model, config_hash }: JudgeStatus): string {
  return `${model}, config ${config_hash.slice(0, 12)}`;
}

export function stateText({ state, scores }: JudgeStatus): string {
  const none = scores?.last_at ? `no scores since ${moment(scores.last_at)}` : "no scores";
  return {
    scoring: "scoring",
    paused: "paused",
    degraded: "degraded",
    "no-scores": none,
    waiting: "no scores yet",
    "no-traffic": "no traffic seen",
    unknown: UNKNOWN,
  }[state];
}

function shortfallText({ shortfall }: JudgeStatus): string {
  if (!shortfall) return "";
  const { since, scored, expected, sampled } = shortfall;
  const spans = sampled ? "a sample of the spans" : "the spans";
  return `Of ${spans} since ${moment(since)}, ${number(scored)} got a score where about ${number(expected)} should have.`;
}

/** What a reader should know beside one judge's figures. */
export function remarksOn(judge: JudgeStatus): string[] {
  const { state, scores, unsure_scores, earlier_scores, sampling, expected } = judge;
  const advice = "Judge calls are failing or far behind: try `evalform preview --since 24h --judge`.";
  const silence =
    sampling?.type === "attribute_hash" && expected === 0
      ? `Sampling goes by ${quoted(sampling.attribute)}, which the selected spans lack. Sample by another attribute, or at random.`
      : `Spans were due a score and have none. ${advice}`;
  return [
    state === "no-scores" && silence,
    state === "degraded" && `${shortfallText(judge)} ${advice}`,
    state === "waiting" && "Too few spans were due a score since the last change to tell whether it works.",
    unsure_scores &&
      `Left out: ${number(unsure_scores)} from the minutes after the change, which either version may have given.`,
    scores?.other_scale && `Left out: ${number(scores.other_scale)} on another kind of scale.`,
    scores &&
      !earlier_scores &&
      "Earlier scores are unknown: the result name changed, and the old one cannot be told from other live evals'.",
  ].filter((remark) => typeof remark === "string");
}

export const deletedText = (address: string): string =>
  `${address} was deleted outside the code, so it scores nothing.`;

/** Why `--check` fails, one line each. */
export function failuresOf(report: StatusReport): string[] {
  return [
    ...report.live_evals.flatMap(({ name, judges }) =>
      judges
        .filter(isFailing)
        .map((judge) =>
          `${quoted(judge.name)} in ${quoted(name)}: ${stateText(judge)}. ${shortfallText(judge)}`.trim(),
        ),
    ),
    ...report.left_out.map((name) => `The judges of ${quoted(name)} are unknown.`),
    ...(report.deleted ?? []).map(deletedText),
  ];
}

export function totalsOf(
  report: StatusReport,
): Record<"running" | "stale" | "silent" | "degraded" | "unknown", number> {
  const judges = judgesOf(report);
  const inState = (wanted: JudgeStatus["state"]): number =>
    judges.filter(({ state }) => state === wanted).length;
  return {
    running: report.live_evals.filter(({ enabled }) => enabled).length,
    stale: judges.filter(({ stale }) => stale).length,
    silent: inState("no-scores"),
    degraded: inState("degraded"),
    unknown: inState("unknown"),
  };
}
