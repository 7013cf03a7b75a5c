// What is counted for the spans that one set of filters selects. Live evals with the same filters share it.
import { isDeepStrictEqual } from "node:util";
import { Reservoir } from "../../judging/spans/reservoir";
import type { JudgeRule } from "../../judging/rules";
import { hashedAttribute } from "../../model/live-eval/normal";
import { attributeOf, type AttributeValue } from "../../judging/spans/span";
import { readerOf, type Failure, type Reader, type Reading, type Specimen } from "./reading";

/** Rendering costs many times what selecting does, so prompts are measured on this many spans. */
export const RENDERED_SPANS = 100;

/** `spans` were read, and stand for `weight` spans. */
export interface Count {
  spans: number;
  weight: number;
}

/** Undefined for a span that this judge never gets. */
type Rendering = Reading | Failure | undefined;

/** One judge's prompt, tried on spans. */
export interface Trial {
  read: Reader;
  /** For after the last span: how it fared on the sample. */
  results(): (Reading | Failure)[];
}

/** One attachment of a scorer that several live evals run. */
export interface Sharing {
  liveEval: string;
  /** Common to all attachments of the scorer: the last span that reached one, and which. */
  scorer: { lastSpan: number; liveEval: string };
  /** Spans that another live eval had already selected for this scorer, and one such live eval. */
  doubled: number;
  other?: string;
}

type Sample = Specimen | Rendering[];

interface Fill extends Count {
  first: number;
  last: number;
  /** Empty text fills no prompt, but it can be hashed. */
  emptyCounts: boolean;
}

function fills(value: AttributeValue | undefined, { emptyCounts }: Fill): boolean {
  return typeof value === "string" ? emptyCounts || value.length > 0 : value != null;
}

const promptName = (judge: JudgeRule): string =>
  JSON.stringify([judge.config?.prompt_template, judge.mapping, hashedAttribute(judge.sampling)]);

export class Tally implements Count {
  spans = 0;
  weight = 0;
  readonly sharings: Sharing[] = [];
  readonly samples = new Reservoir<Sample>(RENDERED_SPANS);
  private readonly fills: Fill[] = [];
  private readonly prompts: { name: string; hashed?: string; read: Reader }[] = [];

  /** Counts the spans that have a value in a slot, or in either of two. */
  watch(slots: number[], emptyCounts = false): Count {
    const wanted = { first: slots[0]!, last: slots.at(-1)!, emptyCounts, spans: 0, weight: 0 };
    const known = this.fills.find((fill) => isDeepStrictEqual(fill, wanted));
    if (!known) this.fills.push(wanted);
    return known ?? wanted;
  }

  measure(judge: JudgeRule, promptTemplate: string): Trial {
    const name = promptName(judge);
    let place = this.prompts.findIndex((known) => known.name === name);
    if (place < 0)
      place =
        this.prompts.push({
          name,
          hashed: hashedAttribute(judge.sampling),
          read: readerOf(promptTemplate, judge.mapping),
        }) - 1;
    return {
      read: this.prompts[place]!.read,
      results: () => this.renderSamples().flatMap((renderings) => renderings[place] ?? []),
    };
  }

  add(row: readonly (AttributeValue | undefined)[], weight: number, spanNumber: number): void {
    this.spans++;
    this.weight += weight;
    for (const fill of this.fills) {
      if (!fills(row[fill.first], fill) && !fills(row[fill.last], fill)) continue;
      fill.spans++;
      fill.weight += weight;
    }
    for (const sharing of this.sharings) {
      if (sharing.scorer.lastSpan === spanNumber) {
        sharing.doubled++;
        sharing.other ??= sharing.scorer.liveEval;
      } else {
        sharing.scorer.lastSpan = spanNumber;
        sharing.scorer.liveEval = sharing.liveEval;
      }
    }
  }

  /** Replaces each sampled span by its renderings, which take no room. */
  renderSamples(): Rendering[][] {
    return this.samples.items.map((sample, place) => {
      if (Array.isArray(sample)) return sample;
      return (this.samples.items[place] = this.prompts.map(({ hashed, read }) =>
        hashed !== undefined && attributeOf(sample.attributes, hashed) === undefined
          ? undefined
          : read(sample),
      ));
    });
  }
}
