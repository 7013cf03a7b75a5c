// The spans of the window, or a sample of them, and those that a live eval selects.
import { sum } from "d3-array";
import type { Transport } from "../../api/http/transport";
import { countSpans, sampleSpans, type Slice } from "../../api/spans";
import { compileSelectors, hashedText } from "../../judging/spans/select";
import { mergeAttributes, type Attributes } from "../../judging/spans/span";
import type { Sampling } from "../../model/live-eval/requests";
import type { Pipeline } from "../../model/responses";

export interface SeenSpan {
  id: string;
  attributes: Attributes;
  time: number;
  /** The number of spans of its slice that it stands for. */
  weight: number;
  slice: Slice;
}

export const weightOf = (spans: SeenSpan[]): number => sum(spans, ({ weight }) => weight);
export const rateOf = (sampling: Sampling | null): number => (sampling?.percentage ?? 100) / 100;

/** The value on which sampling draws for a span, or undefined if it can never be scored. */
export function drawOf(span: SeenSpan, sampling: Sampling | null): unknown {
  return sampling?.type === "attribute_hash" ? hashedText(span.attributes, sampling.attribute) : span;
}

export class SeenSpans {
  private readonly selections = new Map<string, SeenSpan[]>();
  private readonly cuts = new Map<number, Promise<{ slice: Slice; weight: number } | null>>();

  private constructor(
    private readonly transport: Transport,
    readonly spans: SeenSpan[],
    readonly total: number,
  ) {}

  static async read(transport: Transport, seconds: number): Promise<SeenSpans> {
    const spans: SeenSpan[] = [];
    const { total } = await sampleSpans(transport, seconds, (span, weight, slice) => {
      const time = Date.parse(span.startTime ?? "");
      spans.push({ id: span.spanId, attributes: mergeAttributes(span), time, weight, slice });
    });
    return new SeenSpans(transport, spans, total);
  }

  /** Throws a `FilterError`. */
  selectedBy({ selectors }: Pipeline): SeenSpan[] {
    const key = JSON.stringify(selectors);
    if (!this.selections.has(key)) {
      const selects = compileSelectors(selectors);
      this.selections.set(
        key,
        this.spans.filter(({ attributes }) => selects(attributes)),
      );
    }
    return this.selections.get(key)!;
  }

  /** Those of `spans` from `time` on, weighted to stand for no span before it. */
  async since(spans: SeenSpan[], time: number): Promise<SeenSpan[]> {
    if (!this.cuts.has(time)) this.cuts.set(time, this.cutAt(time));
    const cut = await this.cuts.get(time);
    return spans
      .filter((span) => span.time >= time)
      .map((span) => (span.slice === cut?.slice ? { ...span, weight: cut.weight } : span));
  }

  private async cutAt(time: number): Promise<{ slice: Slice; weight: number } | null> {
    const from = new Date(time).toISOString();
    const rest = this.spans.filter((span) => span.time >= time && span.slice.from < from);
    if (!rest[0] || rest[0].weight <= 1) return null;
    const { slice } = rest[0];
    return { slice, weight: (await countSpans(this.transport, { from, to: slice.to })) / rest.length };
  }
}
