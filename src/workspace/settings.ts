// The options of a local workspace, and their defaults.
import type { Model } from "../model/responses";
import { parseApiKey, parseServerUrl } from "../api/http/endpoint";
import type { JudgeEndpoint } from "../judging/judge-endpoint";
import type { FailureKind } from "../judging/verdict";
import { chooseReadings, type ReadingName, type Readings } from "./readings";

/** Why a span got no score. */
export interface ScoringFailure {
  kind: FailureKind | "no-judge" | "backlog" | "filter" | "unsaved";
  message: string;
  /** How many of this kind there have been. */
  count: number;
}

export type ScoringCounts = { scored: number } & Partial<Record<ScoringFailure["kind"], number>>;

export interface WorkspaceOptions {
  /** Keeps the workspace in this file. By default it lives in memory. */
  file?: string;
  /** On 127.0.0.1. By default, any free one. */
  port?: number;
  /** The one key that it accepts. By default "evalform-local". */
  apiKey?: string;
  /** Delays every request. */
  latencyMs?: number;
  /** Whose key it is. By default a user's. */
  principal?: "user" | "service_account";
  /** The organization's tier. Any but the default, "E" for Enterprise, or null gets 403. */
  tier?: string | null;
  /** What /v1/models lists. A string stands for a chat model of that name. */
  models?: (string | Model)[];
  /** By default the id is random, and stays with the file. */
  workspace?: { id?: string; name?: string };
  /** How to take the contract's unknowns: a preset's name, or single readings. */
  readings?: ReadingName | Partial<Readings>;
  /** Answers 429 beyond this rate, with Retry-After unless `retryAfter` is false. */
  rateLimit?: { perSecond: number; retryAfter?: boolean };
  /** The chat API that scores ingested spans. With none, there are no scores. */
  judge?: JudgeEndpoint;
  onScoringFailure?: (failure: ScoringFailure) => void;
}

export interface Settings extends Pick<WorkspaceOptions, "file" | "judge" | "onScoringFailure"> {
  apiKey: string;
  principal: "user" | "service_account";
  tier: string | null;
  models: Model[];
  workspaceName: string;
  readings: Readings;
}

export const CALLER_ID = "00000000-0000-4000-8000-000000000001";
export const ORGANIZATION_ID = "00000000-0000-4000-8000-000000000002";
export const CUSTOMER_ID = "00000000-0000-4000-8000-000000000003";

const chatModel = (id: string, ...aliases: string[]): Model => ({
  id,
  aliases,
  capabilities: { completion_chat: true },
  deprecation: null,
  deprecation_replacement_model: null,
});

/** Samples of each kind of card, not Mistral's catalogue. */
const SAMPLE_MODELS: Model[] = [
  chatModel("mistral-small-2603", "mistral-small-latest"),
  chatModel("mistral-medium-3-5", "mistral-medium-latest"),
  chatModel("mistral-small-2603"),
  chatModel("mistral-medium-3-5"),
  chatModel("mistral-large-2512", "mistral-large-latest"),
  ...["ministral-3b", "ministral-8b", "ministral-14b", "codestral"].map((family) =>
    chatModel(`${family}-latest`),
  ),
  {
    ...chatModel("open-mistral-7b"),
    deprecation: "2025-03-30T12:00:00Z",
    deprecation_replacement_model: "ministral-8b-latest",
  },
  { ...chatModel("mistral-embed"), capabilities: { completion_chat: false } },
];

export function settingsOf(options: WorkspaceOptions): Settings {
  const { file, judge, onScoringFailure } = options;
  // Now, and not when the first span arrives.
  if (judge) parseServerUrl(judge.serverUrl);
  if (judge?.apiKey !== undefined) parseApiKey(judge.apiKey);
  return {
    file,
    judge,
    onScoringFailure,
    apiKey: options.apiKey ?? "evalform-local",
    principal: options.principal ?? "user",
    tier: options.tier === undefined ? "E" : options.tier,
    models:
      options.models?.map((card) => (typeof card === "string" ? chatModel(card) : card)) ?? SAMPLE_MODELS,
    workspaceName: options.workspace?.name ?? "Local workspace",
    readings: chooseReadings(options.readings),
  };
}

export function findModel({ models }: Settings, name: string): Model | undefined {
  return models.find((model) => model.id === name || model.aliases?.includes(name));
}
