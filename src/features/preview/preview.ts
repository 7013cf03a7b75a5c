// A few spans for each live eval, as its judges would read them.
import { configHash } from "../../model/scorer/hash";
import { sameMapping } from "../../model/live-eval/normal";
import { RenderError } from "../../languages/template";
import { compilePrompt } from "../../judging/prompt";
import { Reservoir, seededRandom } from "../../judging/spans/reservoir";
import type { JudgeRule, LiveEvalIdentity, LiveEvalRules } from "../../judging/rules";
import type { Coverage, SpanSource } from "../../judging/spans/source";
import { mergeAttributes, type SpanData } from "../../judging/spans/span";
import { SpanIndex } from "../../judging/spans/span-index";
import type { Verdict } from "../../judging/verdict";
import type { MaskedModels } from "../test/judges";
import type { Release } from "../test/subjects";

export interface Sample {
  span: SpanData;
  /** As the proposed version reads it. Null when that version is not known. */
  prompt: string | RenderError | null;
  /** Set by `runJudges`, where the cap allows. `deployed` is set only where it differs from `proposed`. */
  verdicts?: { deployed?: Verdict; proposed: Verdict };
}

export interface JudgePreview {
  proposed: JudgeRule;
  /** Null when the live eval does not run this scorer yet. */
  deployed: JudgeRule | null;
  /** Whether the deployed judge has the same config and mapping. */
  unchanged: boolean;
  /** The version that the live eval stays on, where `proposed` is a newer one that it holds back. */
  heldAt: number | null;
  /** Set by `runJudges`: the models that answered, and a change of model that was not tried. */
  models?: { deployed: string | null; proposed: string; masked: MaskedModels | null };
  samples: Sample[];
}

export interface LiveEvalPreview extends LiveEvalIdentity {
  /** Of the spans that were read, whether or not it is paused. Null when its filter is not known. */
  selected: number | null;
  judges: JudgePreview[];
}

export interface Preview {
  coverage: Coverage;
  liveEvals: LiveEvalPreview[];
}

/**
 * Sampling is left out: any span that the proposed filter selects may be drawn. `latestOf` gives a scorer's newest
 * version, which is tried even where a hold keeps it from running.
 */
export async function previewOf(
  liveEvals: LiveEvalRules[],
  source: SpanSource,
  samples: number,
  latestOf: (judge: JudgeRule) => Release | undefined,
): Promise<Preview> {
  const groups = liveEvals.map((liveEval) => ({
    liveEval,
    selected: 0,
    sample: new Reservoir<SpanData>(samples),
  }));
  const index = new SpanIndex(groups.map((group) => [group.liveEval.after?.filters ?? [], group]));
  const random = seededRandom();
  const coverage = await source((span) => {
    const draw = random();
    for (const group of index.select(span)) {
      group.selected++;
      const place = group.sample.placeFor(draw);
      if (place >= 0) group.sample.items[place] = span;
    }
  });
  return {
    coverage,
    liveEvals: groups.map(({ liveEval: { stack, address, name, before, after }, selected, sample }) => ({
      stack,
      address,
      name,
      selected: after && selected,
      judges: (after?.judges ?? []).flatMap((planned) => {
        const deployed = before?.judges.find(({ id }) => id === planned.id) ?? null;
        const running = judgePreview(planned, deployed, sample.items);
        const latest = latestOf(planned);
        if (!latest?.config || !planned.config || configHash(latest.config) === configHash(planned.config))
          return running;
        const held = judgePreview({ ...planned, ...latest }, planned, sample.items);
        return [{ ...held, heldAt: planned.version }, running];
      }),
    })),
  };
}

function judgePreview(proposed: JudgeRule, deployed: JudgeRule | null, spans: SpanData[]): JudgePreview {
  const render = proposed.config && compilePrompt(proposed.config.prompt_template, proposed.mapping);
  const promptFor = (span: SpanData): Sample["prompt"] => {
    try {
      return render && render(mergeAttributes(span));
    } catch (error) {
      if (error instanceof RenderError) return error;
      throw error;
    }
  };
  const [before, after] = [deployed?.config, proposed.config].map((config) => config && configHash(config));
  const unchanged = Boolean(before) && before === after && sameMapping(deployed?.mapping, proposed.mapping);
  return {
    proposed,
    deployed,
    unchanged,
    heldAt: null,
    samples: spans.map((span) => ({ span, prompt: promptFor(span) })),
  };
}
