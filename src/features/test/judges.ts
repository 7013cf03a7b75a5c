// Which server judges for each stack, and the run of a comparison as the person watching sees it.
import { sum } from "d3-array";
import type { MistralApi } from "../../api/client";
import { endpointFromEnvironment } from "../../api/http/endpoint";
import type { Connection } from "../../engine/plugin/hosting";
import type { Call, Comparison } from "../../judging/comparison";
import { Judge } from "../../judging/judge";
import { judgeEndpoint, NO_JUDGE, type JudgeChoice, type JudgeEndpoint } from "../../judging/judge-endpoint";
import { assumptionsText, costOf, loadPrices, priceOf } from "../../judging/prices";
import type { ScorerConfig } from "../../model/scorer/requests";
import type { Caller } from "../shared/caller";
import { billText, type Bill } from "./bill";

export interface JudgeOptions extends JudgeChoice {
  local?: boolean;
  concurrency?: number;
  prices?: string;
}

/** Enough for 2,500 cases on two versions. */
export const MOST_CALLS = 5_000;
const CALLS_AT_ONCE = 32;
const BAR_WIDTH = 20;

/** The stack's own server judges unless another is named. Under `--local` nothing does unless it is named. */
export function endpointFor(options: JudgeOptions, connections: Connection[]): JudgeEndpoint {
  const named = judgeEndpoint(options);
  const endpoint = options.local
    ? named && judgeEndpoint(options, endpointFromEnvironment())
    : judgeEndpoint(options, connections[0]);
  if (!endpoint) throw new Error(NO_JUDGE);
  if (!named && new Set(connections.map(({ serverUrl, workspace }) => serverUrl + workspace?.id)).size > 1) {
    throw new Error("This stack reaches several workspaces. Name the judge with --judge-url.");
  }
  return endpoint;
}

/** Stacks with one endpoint share a judge, and so its rate limit. */
export async function withJudges<T>(
  options: JudgeOptions,
  work: (judgeFor: (connections: Connection[]) => Judge) => Promise<T>,
): Promise<T> {
  const judges = new Map<string, Judge>();
  try {
    return await work((connections) => {
      const endpoint = endpointFor(options, connections);
      const key = JSON.stringify(endpoint);
      if (!judges.has(key)) judges.set(key, new Judge(endpoint));
      return judges.get(key)!;
    });
  } finally {
    await Promise.all([...judges.values()].map((judge) => judge.close()));
  }
}

/** A change of model that `--judge-model` keeps from being tried. */
export interface MaskedModels {
  deployed: string;
  proposed: string;
  used: string;
}

export function maskedModels(
  judge: Judge,
  deployed: ScorerConfig,
  proposed: ScorerConfig,
): MaskedModels | null {
  const used = judge.modelFor(proposed);
  const masked = deployed.model !== proposed.model && judge.modelFor(deployed) === used;
  return masked ? { deployed: deployed.model, proposed: proposed.model, used } : null;
}

export function maskedText({ deployed, proposed, used }: MaskedModels): string {
  return `The change of model from ${deployed} to ${proposed} was not tried: --judge-model or EVALFORM_JUDGE_MODEL puts ${used} in the place of both.`;
}

export interface Run extends JudgeOptions {
  maxCalls: number;
  /** The workspace, whose model list tells what an alias stands for. */
  api?: MistralApi;
}

/** Says what it will take before the first call, and makes none if that is too many. */
export async function runComparison(comparison: Comparison, run: Run, caller: Caller): Promise<Bill> {
  const { calls, cached } = comparison;
  const table = await loadPrices(run.prices);
  const models = calls.length > 0 && run.api ? await run.api.models().catch(() => null) : null;
  const prices = new Map(
    [...new Set(calls.map(({ model }) => model))].map((it) => [it, priceOf(table, it, models)]),
  );
  const billOf = (some: readonly Call[]): Bill => {
    const costs = some.map(({ model, tokens }) => costOf(tokens, prices.get(model)!));
    return { calls: some.length, cached, cost: costs.includes(null) ? null : sum(costs) };
  };
  const bill = billOf(calls);
  if (calls.length > run.maxCalls)
    throw new Error(`This takes ${billText(bill)}. --max-calls is ${run.maxCalls}, so none was made.`);
  if (calls.length === 0) return bill;

  const basis = bill.cost === null ? "--prices FILE gives a model's price." : assumptionsText(table);
  caller.note(`Making ${billText(bill)}. ${basis}`);
  const made = await caller.progress("Judging", (update) =>
    comparison.run(run.concurrency ?? CALLS_AT_ONCE, (done) => {
      const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / calls.length)).padEnd(BAR_WIDTH, "░");
      update(`Judging ${bar} ${done} of ${calls.length} calls`);
    }),
  );
  return billOf(made);
}
