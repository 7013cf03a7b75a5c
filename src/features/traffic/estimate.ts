// From counts to figures.
import { costOf, LIST_PRICES, priceOf, tokensOfCall, type PriceTable } from "../../judging/prices";
import type { Model } from "../../model/responses";
import type { Coverage } from "../../judging/spans/source";
import { mapFigures, sumOf, type Figures, type Traffic } from "./result";
import type { JudgeCounts, LiveEvalCounts, Replay } from "./replay";
import { SENSITIVE } from "../shared/words";

export interface Pricing {
  table: PriceTable;
  /** The model list of each stack's workspace, where it could be read. */
  models: Map<string | null, Model[]>;
}

type JudgeFigures = Record<Exclude<keyof Figures, "spans">, number | null> & { unpriced?: string };

function judgeFigures(
  { judge, eligible, renderings }: JudgeCounts,
  { table, models }: Pricing,
  stack: string | null,
): JudgeFigures {
  const judgeCalls = (eligible.weight * (judge.sampling?.percentage ?? 100)) / 100;
  if (judgeCalls === 0) return { judgeCalls, promptTokens: 0, outputTokens: 0, cost: 0 };
  const lengths = renderings?.() ?? [];
  if (!judge.config || lengths.length === 0)
    return { judgeCalls, promptTokens: null, outputTokens: null, cost: null };
  const call = tokensOfCall(sumOf(lengths)! / lengths.length, judge.config);
  const tokens = { input: judgeCalls * call.input, output: judgeCalls * call.output };
  const cost = costOf(tokens, priceOf(table, judge.config.model, models.get(stack) ?? null));
  const unpriced = cost === null ? judge.config.model : undefined;
  return { judgeCalls, promptTokens: tokens.input, outputTokens: tokens.output, cost, unpriced };
}

function rowOf(counts: LiveEvalCounts, pricing: Pricing): { figures: Figures; unpriced: string[] } {
  const { stack, sensitive } = counts.liveEval;
  const [before, after] = [counts.before, counts.after].map(
    (side) => side && side.judges.map((judge) => judgeFigures(judge, pricing, stack)),
  );
  const figures = mapFigures((name, side) => {
    const judges = { before, after }[side];
    if (!judges) return null;
    return name === "spans" ? counts[side]!.selected.weight : sumOf(judges.map((judge) => judge[name]));
  });
  const unpriced = [before, after].flat().flatMap((judge) => judge?.unpriced ?? []);
  return { figures, unpriced: unpriced.map((model) => (sensitive ? SENSITIVE : model)) };
}

/** Finding nothing in a sample, or in no spans at all, does not show that there is nothing. */
function shown(figure: number | null, runs: boolean, { read, total }: Coverage): number | null {
  return figure === 0 && runs && (read < total || read === 0) ? null : figure;
}

/** Takes one replay for each workspace. They cover the same time. */
export function estimate(
  replays: Replay[],
  since: string | null,
  pricing: Pricing = { table: LIST_PRICES, models: new Map() },
): Traffic {
  const rows = replays.flatMap(({ coverage, liveEvals }) =>
    liveEvals.map((counts) => ({
      counts,
      coverage,
      ...rowOf(counts, pricing),
    })),
  );
  const runs = (counts: LiveEvalCounts, side: "before" | "after"): boolean =>
    counts.liveEval[side]?.running ?? true;
  const coverage = {
    read: sumOf(replays.map((replay) => replay.coverage.read))!,
    total: sumOf(replays.map((replay) => replay.coverage.total))!,
    seconds: replays.find((replay) => replay.coverage.read > 0)?.coverage.seconds ?? null,
  };
  return {
    since,
    priceSource: pricing.table.source,
    unpriced: [...new Set(rows.flatMap(({ unpriced }) => unpriced))].sort(),
    coverage,
    liveEvals: rows.map(({ counts, coverage, figures }) => {
      const { stack, address, name } = counts.liveEval;
      const known = mapFigures((figure, side) => shown(figures[figure][side], runs(counts, side), coverage));
      return { stack, address, name, ...known };
    }),
    // What is too rare for the sample adds next to nothing, so it leaves the total known.
    total: mapFigures((name, side) => {
      const sum = sumOf(rows.map(({ figures }) => figures[name][side]));
      return shown(
        sum,
        rows.some(({ counts }) => runs(counts, side)),
        coverage,
      );
    }),
  };
}
