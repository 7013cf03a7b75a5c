// A traffic estimate for programs. Null is unknown.
import type { Coverage } from "../../../judging/spans/source";
import { mapFigures, perDay, type Figures, type Traffic } from "../result";

function rounded(figures: Figures): object {
  const { spans, judgeCalls, promptTokens, outputTokens, cost } = mapFigures((name, side) => {
    const value = figures[name][side];
    if (value === null) return null;
    if (name === "cost") return Number(value.toPrecision(4));
    return value < 1 ? Number(value.toPrecision(2)) : Number(value.toFixed(name === "judgeCalls" ? 2 : 0));
  });
  return { spans, judge_calls: judgeCalls, prompt_tokens: promptTokens, output_tokens: outputTokens, cost };
}

function figuresJson(figures: Figures, coverage: Coverage): object {
  const daily = perDay(figures, coverage);
  return { ...rounded(figures), per_day: daily && rounded(daily) };
}

export function coverageJson({ read, total, seconds }: Coverage, since: string | null): object {
  return { since, spans_read: read, spans_total: total, window_seconds: seconds };
}

export function trafficJson({ since, coverage, liveEvals, total, priceSource, unpriced }: Traffic): object {
  return {
    traffic: liveEvals.map(({ stack, address, name, ...figures }) => ({
      stack,
      address,
      name,
      ...figuresJson(figures, coverage),
    })),
    traffic_total: figuresJson(total, coverage),
    traffic_source: coverageJson(coverage, since),
    traffic_prices: { source: priceSource, unpriced },
  };
}
