// One pass over the spans for both sides of every live eval, in memory that does not grow with their number.
import { templateOf } from "../../model/parsed";
import type { Template } from "../../languages/template";
import { keysOfSource } from "../../judging/prompt";
import { seededRandom } from "../../judging/spans/reservoir";
import type { JudgeRule, LiveEvalRules, Rule } from "../../judging/rules";
import { hashedAttribute } from "../../model/live-eval/normal";
import type { Coverage, SpanSource } from "../../judging/spans/source";
import { attributeText, mergeAttributes } from "../../judging/spans/span";
import { SpanIndex } from "../../judging/spans/span-index";
import { isReading, Specimen } from "./reading";
import { Survey } from "./survey";
import { Tally, type Count, type Sharing, type Trial } from "./tally";

/** Once sampled spans have brought in this much text, they are rendered and let go. */
const MAX_HELD_CHARACTERS = 32_000_000;

/** Something that a prompt takes from the span. */
export interface Input {
  /** The mapped variable, or null for what the prompt reads by itself. */
  variable: string | null;
  source: string;
  /** One of these attributes is enough to fill it. */
  keys: string[];
  /** Whether the prompt may well provide for its absence. */
  optional: boolean;
}

export interface JudgeCounts {
  judge: JudgeRule;
  /** The selected spans that sampling draws from: with a hash, those that have its attribute. */
  eligible: Count;
  inputs: (Input & { filled: Count })[];
  /** The attributes that it is known to ask for, before any span. */
  keys: string[];
  /** Null when the prompt is not known. */
  trial: Trial | null;
  /** The prompt's length on each sampled span on which it renders. */
  renderings: (() => number[]) | null;
  sharing?: Sharing;
}

/** One side of a live eval. One that does not run selects nothing and has no judges. */
export interface SideCounts {
  filters: string[];
  selected: Count;
  judges: JudgeCounts[];
}

export interface LiveEvalCounts {
  liveEval: LiveEvalRules;
  before: SideCounts | null;
  after: SideCounts | null;
}

export interface Replay {
  coverage: Coverage;
  liveEvals: LiveEvalCounts[];
  matchesOf(filter: string): number;
  seenKeys: string[];
  survey: Survey<Count>;
}

export async function replay(liveEvals: LiveEvalRules[], source: SpanSource): Promise<Replay> {
  const tallies = new Map<string, [string[], Tally]>();
  const tallyOf = ({ filters }: Rule): Tally => {
    const name = JSON.stringify(filters);
    if (!tallies.has(name)) tallies.set(name, [filters, new Tally()]);
    return tallies.get(name)![1];
  };
  for (const rule of liveEvals.flatMap(({ before, after }) => [before, after]))
    if (rule?.running) tallyOf(rule);
  const index = new SpanIndex([...tallies.values()]);

  const sideOf = (rule: Rule | null, isProposed: boolean): SideCounts | null => {
    if (!rule?.running) return rule && { filters: [], selected: { spans: 0, weight: 0 }, judges: [] };
    const tally = tallyOf(rule);
    const judges = rule.judges.map((judge) =>
      countJudge(judge, tally, (key) => index.slotOf(key), isProposed),
    );
    return { filters: rule.filters, selected: tally, judges };
  };
  const counts = liveEvals.map((liveEval) => ({
    liveEval,
    before: sideOf(liveEval.before, false),
    after: sideOf(liveEval.after, true),
  }));
  watchSharedScorers(counts, tallyOf);

  const survey = new Survey<Count>(index);
  const coverage = await feed(
    source,
    index,
    survey,
    [...tallies.values()].map(([, tally]) => tally),
  );
  return {
    coverage,
    liveEvals: counts,
    matchesOf: (filter) => index.matchesOf(filter),
    seenKeys: index.seenKeys(),
    survey,
  };
}

function feed(
  source: SpanSource,
  index: SpanIndex<Tally>,
  survey: Survey<Count>,
  tallies: Tally[],
): Promise<Coverage> {
  const random = seededRandom();
  let spanNumber = 0;
  let held = 0;
  return source((span, weight) => {
    spanNumber++;
    const draw = random();
    let sample: Specimen | undefined;
    const selected = index.select(span);
    survey.add(span, selected);
    for (const tally of selected) {
      tally.add(index.row, weight, spanNumber);
      const place = tally.samples.placeFor(draw);
      if (place >= 0) tally.samples.items[place] = sample ??= new Specimen(mergeAttributes(span));
    }
    if (!sample) return;
    for (const value of Object.values(sample.attributes))
      held += typeof value === "number" ? 8 : attributeText(value).length;
    if (held < MAX_HELD_CHARACTERS) return;
    for (const tally of tallies) tally.renderSamples();
    held = 0;
  });
}

function countJudge(
  judge: JudgeRule,
  tally: Tally,
  slotOf: (key: string) => number,
  isProposed: boolean,
): JudgeCounts {
  const hashed = hashedAttribute(judge.sampling);
  const parsed = judge.config && templateOf(judge.config.prompt_template);
  const template = parsed instanceof Error ? null : parsed;
  const trial = judge.config && template && tally.measure(judge, judge.config.prompt_template);
  const inputs = isProposed ? inputsOf(judge, template) : [];
  // A span without attributes shows the keys that the prompt formats. With a slot, they are seen on parents too.
  const bare = isProposed ? trial?.read(new Specimen({})) : undefined;
  const keys = [...inputs.flatMap(({ keys }) => keys), ...(bare && isReading(bare) ? bare.missing : [])];
  keys.forEach(slotOf);
  return {
    judge,
    eligible: hashed === undefined ? tally : tally.watch([slotOf(hashed)], true),
    inputs: inputs.map((input) => ({ ...input, filled: tally.watch(input.keys.map(slotOf)) })),
    keys,
    trial,
    renderings:
      trial &&
      (() =>
        trial
          .results()
          .filter(isReading)
          .map(({ length }) => length)),
  };
}

function inputsOf({ mapping }: JudgeRule, template: Template | null): Input[] {
  const usesOf = (variable: string): Template["uses"] =>
    template?.uses.filter(({ name }) => name === variable) ?? [];
  const mapped = Object.entries(mapping).map(([variable, source]) => ({
    variable,
    source,
    keys: keysOfSource(source),
    optional: template !== null && usesOf(variable).every(({ guarded }) => guarded),
  }));
  return [
    ...mapped,
    ...(usesOf("transcript").length > 0
      ? [{ variable: null, source: "transcript", keys: keysOfSource("transcript"), optional: false }]
      : []),
    ...(template?.attributeKeys ?? []).map((source) => ({
      variable: null,
      source,
      keys: [source],
      optional: true,
    })),
  ];
}

function watchSharedScorers(counts: LiveEvalCounts[], tallyOf: (rule: Rule) => Tally): void {
  const attachments = new Map<string, { liveEval: LiveEvalRules; judge: JudgeCounts }[]>();
  for (const { liveEval, after } of counts) {
    if (liveEval.allow?.includes("double-scoring")) continue;
    for (const judge of after?.judges ?? []) {
      if (!attachments.has(judge.judge.id)) attachments.set(judge.judge.id, []);
      attachments.get(judge.judge.id)!.push({ liveEval, judge });
    }
  }
  for (const group of attachments.values()) {
    const scorer = { lastSpan: 0, liveEval: "" };
    for (const { liveEval, judge } of group.length > 1 ? group : []) {
      judge.sharing = { liveEval: liveEval.name, scorer, doubled: 0 };
      tallyOf(liveEval.after!).sharings.push(judge.sharing);
    }
  }
}
