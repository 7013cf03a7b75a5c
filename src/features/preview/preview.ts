// A few spans for each live eval, as its judges would read them, and what two versions of a judge make of them.
import PQueue from "p-queue";
import { configHash } from "../../model/scorer/hash";
import { sameMapping } from "../../model/live-eval/normal";
import type { ScorerConfig } from "../../model/scorer/requests";
import { RenderError } from "../../languages/template";
import type { Judge } from "../../judging/judge";
import { compilePrompt } from "../../judging/prompt";
import { Reservoir, seededRandom } from "../../judging/spans/reservoir";
import type { JudgeRule, LiveEvalIdentity, LiveEvalRules } from "../../judging/rules";
import type { Coverage, SpanSource } from "../../judging/spans/source";
import { mergeAttributes, type SpanData } from "../../judging/spans/span";
import { SpanIndex } from "../../judging/spans/span-index";
import type { Verdict } from "../../judging/verdict";

const CALLS_AT_ONCE = 4;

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

/** Sampling is left out: any span that the proposed filter selects may be drawn. */
export async function previewOf(
  liveEvals: LiveEvalRules[],
  source: SpanSource,
  samples: number,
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
      judges: (after?.judges ?? []).map((proposed) =>
        judgePreview(proposed, before?.judges.find(({ id }) => id === proposed.id) ?? null, sample.items),
      ),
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
  return { proposed, deployed, unchanged, samples: spans.map((span) => ({ span, prompt: promptFor(span) })) };
}

type Runnable = JudgeRule & { config: ScorerConfig };

/** One span before one or two versions of a judge. */
interface Trial {
  sample: Sample;
  proposed: Runnable;
  deployed: Runnable | undefined;
}

const isRunnable = (rule: JudgeRule | null): rule is Runnable => rule?.config != null;

/** Judges that change come first, and take turns, so that a cap leaves each with some spans. */
function trialsWithin(judges: JudgePreview[], maxCalls: number): Trial[] {
  const all = judges.flatMap(({ proposed, deployed, unchanged, samples }) => {
    if (!isRunnable(proposed)) return [];
    const versions = { proposed, deployed: !unchanged && isRunnable(deployed) ? deployed : undefined };
    return samples.map((sample, turn) => ({ sample, turn, unchanged, ...versions }));
  });
  let left = maxCalls;
  return all
    .sort((a, b) => Number(a.unchanged) - Number(b.unchanged) || a.turn - b.turn)
    .filter(({ deployed }) => (left -= deployed ? 2 : 1) >= 0);
}

/** Fills in the samples' verdicts, with at most `maxCalls` chat completions. */
export async function runJudges(
  judges: { preview: JudgePreview; judge: Judge }[],
  maxCalls: number,
  progress: (done: number, total: number) => void,
): Promise<void> {
  const judgeOf = new Map(
    judges.flatMap(({ preview, judge }) => preview.samples.map((sample) => [sample, judge] as const)),
  );
  const trials = trialsWithin(
    judges.map(({ preview }) => preview),
    maxCalls,
  );
  const total = trials.length + trials.filter(({ deployed }) => deployed).length;
  let done = 0;
  const ask = async ({ config, mapping }: Runnable, sample: Sample): Promise<Verdict> => {
    const prompt = (): string => compilePrompt(config.prompt_template, mapping)(mergeAttributes(sample.span));
    const verdict = await judgeOf.get(sample)!.score(config, prompt);
    progress(++done, total);
    return verdict;
  };
  progress(done, total);
  await new PQueue({ concurrency: CALLS_AT_ONCE }).addAll(
    trials.map(({ sample, proposed, deployed }) => async () => {
      sample.verdicts = {
        deployed: deployed && (await ask(deployed, sample)),
        proposed: await ask(proposed, sample),
      };
    }),
  );
}
