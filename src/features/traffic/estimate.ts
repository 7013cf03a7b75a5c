// From counts to figures.
import type { Coverage } from "../../judging/spans/source";
import { mapFigures, sumOf, type Figures, type Traffic } from "./result";
import type { JudgeCounts, LiveEvalCounts, Replay, SideCounts } from "./replay";

/** The usual rule of thumb. No tokenizer is run. */
const CHARACTERS_PER_TOKEN = 4;

function expectedCalls({ judge, eligible }: JudgeCounts): number {
  return (eligible.weight * (judge.sampling?.percentage ?? 100)) / 100;
}

function promptTokens(counts: JudgeCounts): number | null {
  const calls = expectedCalls(counts);
  if (calls === 0) return 0;
  const lengths = (counts.renderings?.() ?? []).filter((rendering) => typeof rendering === "number");
  if (lengths.length === 0) return null;
  return (calls * sumOf(lengths)!) / lengths.length / CHARACTERS_PER_TOKEN;
}

function figureOf(name: keyof Figures, side: SideCounts | null): number | null {
  if (side === null) return null;
  if (name === "spans") return side.selected.weight;
  return sumOf(side.judges.map(name === "judgeCalls" ? expectedCalls : promptTokens));
}

/** Finding nothing in a sample, or in no spans at all, does not show that there is nothing. */
function shown(figure: number | null, runs: boolean, { read, total }: Coverage): number | null {
  return figure === 0 && runs && (read < total || read === 0) ? null : figure;
}

/** Takes one replay for each workspace. They cover the same time. */
export function estimate(replays: Replay[], since: string | null): Traffic {
  const rows = replays.flatMap(({ coverage, liveEvals }) =>
    liveEvals.map((counts) => ({
      counts,
      coverage,
      figures: mapFigures((name, side) => figureOf(name, counts[side])),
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
