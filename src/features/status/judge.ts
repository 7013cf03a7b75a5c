// The status of one judge of one live eval.
import { sum } from "d3-array";
import type { Results } from "../../api/results";
import type { Scorer } from "../../model/responses";
import { configHash } from "../../model/scorer/hash";
import type { NameTracer } from "./earlier-names";
import { readExamples } from "./examples";
import { healthOf } from "./health";
import { ownFrom, readHistory, type History } from "./history";
import type { Attachment } from "./live-evals";
import type { Notes } from "./notes";
import type { JudgeStatus, StatusReport } from "./result";
import { drawOf, rateOf, weightOf, type SeenSpan, type SeenSpans } from "./seen-spans";
import type { Timing } from "./timing";

/** What the judges of one report share. */
export interface Scene {
  /** Those of the whole window. */
  results: Results;
  granularity: StatusReport["granularity"];
  timing: Timing;
  seen: SeenSpans | null;
  tracer: NameTracer;
  notes: Notes;
  withExamples: boolean;
  scorer(slug: string): Promise<Scorer | null>;
}

type Coverage = Pick<JudgeStatus, "expected" | "coverage" | "coverage_since">;

export function ownResults(judge: Attachment, { results, timing }: Scene): Results {
  return results.named(judge.evaluationName).between(ownFrom(judge, timing.settleMs), Infinity);
}

async function coverageOf(
  judge: Attachment,
  history: History | null,
  selected: SeenSpan[],
  scene: Scene,
): Promise<Coverage> {
  const from = Math.max(
    scene.results.from,
    judge.changedAt + (history?.unsure_scores ? scene.timing.settleMs : 0),
  );
  const recent = await scene.seen!.since(selected, from);
  const own = history?.scores.count ?? 0;
  const periods = history ? [history.scores, history.earlier_scores, ...history.older_scores] : [];
  const all =
    sum(periods, (period) => period && period.count + period.other_scale) + (history?.unsure_scores ?? 0);
  // Spans that are replayed from a file are older than their scores.
  const [since, spans, scored] =
    recent.length > 0 && own <= 2 * weightOf(recent)
      ? [from, recent, own]
      : [scene.results.from, selected, all];
  const eligible = spans.filter((span) => drawOf(span, judge.sampling) !== undefined);
  // A span is dated by its start, so it may be scored within this time and be dated before it.
  const late = spans.length > 0 ? Math.max(0, scored - weightOf(spans)) : 0;
  return {
    expected: Math.round((weightOf(eligible) + late) * rateOf(judge.sampling)),
    coverage: history && spans.length > 0 ? scored / (weightOf(spans) + late) : null,
    coverage_since: new Date(since).toISOString(),
  };
}

/** `selected` is null if the live eval's spans are unknown. */
export async function judgeStatus(
  judge: Attachment,
  selected: SeenSpan[] | null,
  scene: Scene,
): Promise<JudgeStatus> {
  const { scorerSlug, evaluationName, config, liveEval } = judge;
  const { results, granularity, timing, seen, notes } = scene;
  const earlierNames = notes
    .orNull("Earlier result names", scene.tracer.before(judge))
    .then((found) => found ?? { names: [], unsure: true });
  const sources = {
    results,
    granularity,
    settleMs: timing.settleMs,
    scorer: scene.scorer(scorerSlug),
    earlierNames,
  };
  const [scorer, history] = await Promise.all([
    sources.scorer,
    notes.orNull("Scores", readHistory(judge, sources)),
  ]);
  const scores = history?.scores;
  const own = ownResults(judge, scene);
  const [health, coverage, examples] = await Promise.all([
    liveEval.enabled && scores && seen && selected
      ? notes.orNull(
          "Spans",
          healthOf({
            judge,
            scores,
            results: results.named(evaluationName),
            seen,
            selected,
            timing,
            granularity,
          }),
        )
      : null,
    selected && notes.orNull("Spans", coverageOf(judge, history, selected, scene)),
    scene.withExamples && scores?.count ? notes.orNull("Single results", readExamples(own, scores)) : null,
  ]);
  return {
    name: scorer?.name ?? scorerSlug,
    scorer_slug: scorerSlug,
    pinned_version: judge.scorerVersion,
    latest_version: scorer && scorer.latest_version.version,
    stale: scorer && configHash(scorer.latest_version.config) !== configHash(config),
    model: config.model,
    config_hash: configHash(config),
    evaluation_name: evaluationName,
    output_spec: config.output_spec,
    sampling: judge.sampling,
    ...(health ?? { state: liveEval.enabled ? "unknown" : "paused", shortfall: null }),
    ...(coverage ?? { expected: null, coverage: null, coverage_since: new Date(results.from).toISOString() }),
    ...(history ?? {
      scores: null,
      unsure_scores: null,
      earlier_scores: null,
      older_scores: [],
      changes: [],
    }),
    ...(examples && { examples }),
  };
}
