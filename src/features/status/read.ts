// Gathers the status: what runs, which spans it should have scored, and what it did score.
import { sum } from "d3-array";
import type { MistralApi } from "../../api/client";
import { Results } from "../../api/results";
import { sampleSpans } from "../../api/spans";
import { configHash } from "../../model/scorer/hash";
import { pipelineResponse, type Pipeline, type PipelineRow, type Scorer } from "../../model/responses";
import { runningJudges, type RunningJudge } from "../../model/live-eval/running";
import { compareText } from "../../model/text";
import { FilterError, quote } from "../../languages/filter";
import { ApiError } from "../../api/http/errors";
import type { JudgeStatus, LiveEvalStatus, StatusReport } from "./result";
import { number } from "./words";
import { compileSelectors } from "../../judging/spans/select";
import { mergeAttributes } from "../../judging/spans/span";
import { drawOf, rateOf, stateOf, type SeenSpan } from "./judge-state";
import { readScores } from "./scores";

export interface StatusQuery {
  /** Parts of names. None means all. */
  names: string[];
  seconds: number;
  withDetail: boolean;
  onProgress(text: string): void;
}

class StatusReader {
  private readonly notes = new Map<string, string>();
  private readonly scorers = new Map<string, Promise<Scorer | null>>();
  private readonly now = Date.now();
  private readonly window: { from: string; to: string };
  private readonly granularity: StatusReport["granularity"];

  constructor(
    private readonly api: MistralApi,
    private readonly query: StatusQuery,
  ) {
    this.window = {
      from: new Date(this.now - query.seconds * 1000).toISOString(),
      to: new Date(this.now).toISOString(),
    };
    this.granularity = query.seconds <= 3600 ? "minute" : query.seconds <= 86_400 ? "hour" : "day";
  }

  async read(): Promise<StatusReport> {
    const liveEvals = this.chosen(await this.api.liveEvals());
    const seen: SeenSpan[] = [];
    const sample = (): ReturnType<typeof sampleSpans> =>
      sampleSpans(this.api.transport, this.query.seconds, (span, weight) => {
        seen.push({ attributes: mergeAttributes(span), time: Date.parse(span.startTime ?? ""), weight });
      });
    const [whoami, spans] = await Promise.all([
      this.orNull("The workspace's name", this.api.whoami()),
      liveEvals.length > 0 ? this.orNull("Spans", sample()) : null,
    ]);
    if (spans && spans.read < spans.total) {
      this.notes.set(
        "estimate",
        `Selected spans and coverage are estimates, from ${number(spans.read)} of ${number(spans.total)} spans.`,
      );
    }
    let done = 0;
    const live_evals = await Promise.all(
      liveEvals.map(async (liveEval) => {
        const status = await this.liveEvalStatus(liveEval, spans && this.select(liveEval, seen));
        this.query.onProgress(`Reading scores: ${++done} of ${liveEvals.length} live evals`);
        return status;
      }),
    );
    return {
      workspace: whoami?.workspace?.name ?? null,
      ...this.window,
      granularity: this.granularity,
      spans: spans && { read: spans.read, total: spans.total },
      live_evals,
      notes: [...this.notes.values()],
    };
  }

  private chosen(all: PipelineRow[]): Pipeline[] {
    const { names } = this.query;
    const fits = ({ name }: PipelineRow, part: string): boolean =>
      name.toLowerCase().includes(part.toLowerCase());
    const stray = names.find((part) => !all.some((liveEval) => fits(liveEval, part)));
    if (stray !== undefined) throw new Error(`No live eval has "${stray}" in its name.`);
    return all
      .filter((liveEval) => names.length === 0 || names.some((part) => fits(liveEval, part)))
      .sort((a, b) => compareText(a.name, b.name))
      .flatMap((row) => {
        const { data } = pipelineResponse.safeParse(row);
        if (!data) this.notes.set(row.id, `"${row.name}" is left out: evalform does not know its form.`);
        return data ?? [];
      });
  }

  /** A key may read live evals and not their results, and what it can read is still worth showing. */
  private async orNull<T>(what: string, reading: Promise<T>): Promise<T | null> {
    try {
      return await reading;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.notes.set(what, `${what} could not be read: ${error.message}`);
      return null;
    }
  }

  private select({ id, name, selectors }: Pipeline, seen: SeenSpan[]): SeenSpan[] | null {
    try {
      const selects = compileSelectors(selectors);
      return seen.filter(({ attributes }) => selects(attributes));
    } catch (error) {
      if (!(error instanceof FilterError)) throw error;
      this.notes.set(id, `The filter of "${name}" cannot be run here: ${error.message}`);
      return null;
    }
  }

  private async liveEvalStatus(liveEval: Pipeline, selected: SeenSpan[] | null): Promise<LiveEvalStatus> {
    const judges = await Promise.all(
      runningJudges(liveEval).map((judge) => this.judgeStatus(liveEval, judge, selected)),
    );
    return {
      id: liveEval.id,
      name: liveEval.name,
      enabled: liveEval.enabled,
      filters: liveEval.selectors.map(({ filter }) => filter?.trim() ?? ""),
      updated_at: liveEval.updated_at ?? null,
      selected: selected && Math.round(sum(selected, ({ weight }) => weight)),
      judges: judges.sort((a, b) => compareText(a.name, b.name)),
    };
  }

  private async judgeStatus(
    liveEval: Pipeline,
    judge: RunningJudge,
    selected: SeenSpan[] | null,
  ): Promise<JudgeStatus> {
    const { scorerSlug, evaluationName, config, sampling } = judge;
    if (!this.scorers.has(scorerSlug))
      this.scorers.set(scorerSlug, this.orNull("A scorer", this.api.scorer(scorerSlug)));
    const results = new Results(
      this.api.transport,
      this.window,
      `evaluation_name = ${quote(evaluationName)}`,
    );
    const [scorer, scores] = await Promise.all([
      this.scorers.get(scorerSlug)!,
      this.orNull("Scores", readScores(results, config.output_spec, this.granularity, this.query.withDetail)),
    ]);
    const eligible = selected?.filter((span) => drawOf(span, sampling) !== undefined);
    return {
      name: scorer?.name ?? scorerSlug,
      scorer_slug: scorerSlug,
      pinned_version: judge.scorerVersion,
      latest_version: scorer && scorer.latest_version.version,
      stale: scorer && configHash(scorer.latest_version.config) !== configHash(config),
      evaluation_name: evaluationName,
      output_spec: config.output_spec,
      sampling,
      state: stateOf(liveEval, judge, selected, scores, this.now),
      expected: eligible ? Math.round(sum(eligible, ({ weight }) => weight) * rateOf(sampling)) : null,
      coverage:
        scores && selected?.length
          ? (scores.count + scores.other_scale) / sum(selected, ({ weight }) => weight)
          : null,
      scores,
    };
  }
}

export function readStatus(api: MistralApi, query: StatusQuery): Promise<StatusReport> {
  return new StatusReader(api, query).read();
}
