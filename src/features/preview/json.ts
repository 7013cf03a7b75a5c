// A preview for programs. Unlike a plan, it holds what the spans say.
import { compare } from "./comparison";
import type { JudgePreview, Preview, Sample } from "./preview";
import type { Verdict } from "../../judging/verdict";
import { coverageJson } from "../traffic/render/json";

function verdictJson(verdict: Verdict | undefined): object | null {
  if (!verdict?.ok) return verdict ? { failure: verdict.failure } : null;
  const { value, label, explanation } = verdict.score;
  return { score_value: value, score_label: label, explanation };
}

function sampleJson({ span, prompt, verdicts }: Sample): object {
  return {
    trace_id: span.traceId,
    span_id: span.spanId,
    prompt: typeof prompt === "string" ? prompt : null,
    render_error: prompt instanceof Error ? prompt.message : null,
    deployed: verdictJson(verdicts?.deployed),
    proposed: verdictJson(verdicts?.proposed),
  };
}

function judgeJson(judge: JudgePreview): object {
  const comparison = compare(judge);
  return {
    name: judge.proposed.name,
    deployed_version: judge.deployed?.version ?? null,
    proposed_version: judge.proposed.version,
    unchanged: judge.unchanged,
    held_at: judge.heldAt,
    deployed_model: judge.models?.deployed ?? null,
    proposed_model: judge.models?.proposed ?? null,
    untried_model_change: judge.models?.masked ?? null,
    left_out: judge.models ? judge.samples.length - (comparison?.spans ?? 0) : null,
    samples: judge.samples.map(sampleJson),
    comparison: comparison && {
      ...comparison,
      disagreements: comparison.disagreements.map(({ sample }) => sample.span.spanId),
    },
  };
}

export function previewJson(previews: Preview[], since: string | null): object {
  return {
    live_evals: previews.flatMap(({ coverage, liveEvals }) =>
      liveEvals.map(({ judges, ...liveEval }) => ({
        ...liveEval,
        source: coverageJson(coverage, since),
        judges: judges.map(judgeJson),
      })),
    ),
  };
}
