// Scores spans in the background, with the copies that the live evals held when each span arrived.
import { setImmediate as nextTurn } from "node:timers/promises";
import PQueue from "p-queue";
import type { Judge } from "../../judging/judge";
import { NO_JUDGE } from "../../judging/judge-endpoint";
import { compilePrompt } from "../../judging/prompt";
import { compileSelectors, isSampled } from "../../judging/spans/select";
import { attributeOf, mergeAttributes, type Attributes, type Span } from "../../judging/spans/span";
import { timestamp } from "../naming";
import type { ScoringCounts, ScoringFailure } from "../settings";
import type { ConfigRecord, PipelineRecord, Store } from "../store";
import type { Batch } from "./ingest";
import { textColumn, type Evaluation } from "./rows";

const CALLS_AT_ONCE = 8;
const BACKLOG = { calls: 20_000, bytes: 64 * 1024 * 1024 };

type Selects = (attributes: Attributes) => boolean;

export class Worker {
  private readonly counts: ScoringCounts = { scored: 0 };
  private readonly queue = new PQueue({ concurrency: CALLS_AT_ONCE });
  private waitingBytes = 0;
  private closed = false;
  // A change replaces the record, and so drops what was compiled from it.
  private readonly selectors = new WeakMap<PipelineRecord, Selects>();
  private readonly prompts = new WeakMap<ConfigRecord, (attributes: Attributes) => string>();

  constructor(
    private readonly store: Store,
    private readonly judge: Judge | null,
    private readonly save: (evaluation: Evaluation) => void,
    private readonly onFailure?: (failure: ScoringFailure) => void,
  ) {}

  /** Never waits for the judge. Gives a warning for the sender if a span that was due a score will get none. */
  take(spans: Batch["accepted"]): string | undefined {
    const running = [...this.store.pipelines.values()].filter(({ enabled }) => enabled);
    let warning: string | undefined;
    for (const { record: span, line } of spans) {
      const attributes = mergeAttributes(span);
      for (const pipeline of running.filter((candidate) => this.selects(candidate)(attributes))) {
        for (const copy of pipeline.configs.filter(({ sampling }) => isSampled(sampling, attributes))) {
          warning = this.enqueue(pipeline, copy, span, line.length) ?? warning;
        }
      }
    }
    return warning;
  }

  get busy(): boolean {
    return this.queue.size + this.queue.pending > 0;
  }

  async settled(): Promise<ScoringCounts> {
    await this.queue.onIdle();
    return { ...this.counts };
  }

  async close(): Promise<void> {
    this.closed = true;
    this.queue.clear();
    await this.judge?.close();
  }

  private selects(pipeline: PipelineRecord): Selects {
    if (!this.selectors.has(pipeline)) {
      try {
        this.selectors.set(pipeline, compileSelectors(pipeline.selectors));
      } catch (error) {
        this.selectors.set(pipeline, () => false);
        this.fail(
          "filter",
          `The filter of "${pipeline.name}" cannot be run here: ${(error as Error).message}`,
        );
      }
    }
    return this.selectors.get(pipeline)!;
  }

  private enqueue(
    pipeline: PipelineRecord,
    copy: ConfigRecord,
    span: Span,
    bytes: number,
  ): string | undefined {
    const { judge } = this;
    if (!judge) return this.fail("no-judge", NO_JUDGE);
    if (this.queue.size >= BACKLOG.calls || this.waitingBytes + bytes > BACKLOG.bytes) {
      return this.fail("backlog", "The judge is too far behind. New spans are stored, but not scored.");
    }
    this.waitingBytes += bytes;
    const arrived = timestamp();
    // A score that a change overtakes is dated before it, so that none passes for the new version's.
    const date = (): string => (this.store.pipelines.get(pipeline.id) === pipeline ? timestamp() : arrived);
    void this.queue.add(() =>
      this.score(judge, copy, span, date)
        .catch((error: Error) => this.fail("unsaved", error.message))
        .finally(() => (this.waitingBytes -= bytes)),
    );
    return undefined;
  }

  private async score(judge: Judge, copy: ConfigRecord, span: Span, date: () => string): Promise<void> {
    // Prompts that fail to render make no call, and a run of them would keep ingest waiting.
    await nextTurn();
    const attributes = mergeAttributes(span);
    const verdict = await judge.score(copy.config, () => {
      if (!this.prompts.has(copy))
        this.prompts.set(copy, compilePrompt(copy.config.prompt_template, copy.mapping));
      return this.prompts.get(copy)!(attributes);
    });
    if (this.closed) return;
    if (!verdict.ok) return void this.fail(verdict.failure.kind, `${copy.name}: ${verdict.failure.message}`);
    this.save({
      trace_id: span.traceId,
      span_id: span.spanId,
      response_id: textColumn(attributeOf(attributes, "gen_ai.response.id")),
      conversation_id: textColumn(attributeOf(attributes, "gen_ai.conversation.id")),
      timestamp: date(),
      evaluation_name: `judge:${copy.slug}`,
      score_value: verdict.score.value ?? 0,
      score_label: verdict.score.label ?? "",
      explanation: verdict.score.explanation,
      metadata: { "mistral.obs.judge.slug": copy.slug, "mistral.obs.scorer.slug": copy.scorer_slug },
    });
    this.counts.scored += 1;
  }

  private fail(kind: ScoringFailure["kind"], message: string): string {
    const count = (this.counts[kind] ?? 0) + 1;
    this.counts[kind] = count;
    this.onFailure?.({ kind, message, count });
    return message;
  }
}
