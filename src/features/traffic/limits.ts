// --max-judge-calls and --max-cost. A limit that cannot be checked is not met.
import { diagnostic, type Diagnostic } from "../../engine/diagnostic";
import { dollars } from "../../judging/prices";
import { count, unpricedText } from "./render/words";
import { perDay, type Traffic } from "./result";

/** Each for a day. */
export interface Limits {
  maxJudgeCalls?: number;
  maxCost?: number;
}

/** With as many digits as it takes to read as more than the limit. */
function above(cost: number, limit: number): string {
  return dollars(cost) === dollars(limit) ? `$${Number(cost.toPrecision(6))}` : dollars(cost);
}

const KINDS = [
  {
    limit: "maxJudgeCalls",
    option: "--max-judge-calls",
    code: "judge-call-limit",
    figure: "judgeCalls",
    unknown: "the calls a day are unknown",
    over: (calls: number, limit: number): string | null =>
      Math.round(calls * 100) / 100 <= limit
        ? null
        : `make about ${count(calls)} judge calls a day, and the limit is ${count(limit)}`,
    remedy: "Lower a sampling rate, narrow a filter",
  },
  {
    limit: "maxCost",
    option: "--max-cost",
    code: "cost-limit",
    figure: "cost",
    unknown: "the cost a day is unknown",
    over: (cost: number, limit: number): string | null =>
      cost <= limit ? null : `cost about ${above(cost, limit)} a day, and the limit is $${limit}`,
    remedy: "Choose a cheaper model, lower a sampling rate, narrow a filter",
  },
] as const;

function whyUnknown(traffic: Traffic, figure: "judgeCalls" | "cost"): string {
  if (traffic.total[figure].after !== null)
    return "Each span needs a start time, and the spans must cover a minute or more.";
  const unpriced = figure === "cost" && unpricedText(traffic);
  return unpriced || "The figures of some live eval are unknown: see the traffic table.";
}

export function limitErrors(traffic: Traffic, limits: Limits): Diagnostic[] {
  return KINDS.flatMap(({ limit: name, option, code, figure, unknown, over, remedy }) => {
    const limit = limits[name];
    if (limit === undefined || traffic.total[figure].after === 0) return [];
    const daily = perDay(traffic.total, traffic.coverage)?.[figure].after ?? null;
    if (daily === null)
      return diagnostic(
        "error",
        code,
        `${option} cannot be checked: ${unknown}.`,
        whyUnknown(traffic, figure),
      );
    const excess = over(daily, limit);
    return excess
      ? diagnostic("error", code, `This plan would ${excess}.`, `${remedy}, or raise ${option}.`)
      : [];
  });
}
