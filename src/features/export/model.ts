// What an export reads, and what it makes of it.
import { LIVE_EVAL_TYPE } from "../../model/live-eval/declaration";
import type { Mapping, Sampling } from "../../model/live-eval/requests";
import type { Problem } from "../../model/problem";
import type { Model, Pipeline, Scorer } from "../../model/responses";
import { SCORER_TYPE } from "../../model/scorer/declaration";
import type { ScorerConfig } from "../../model/scorer/requests";
import type { Members } from "./layout";

export type Language = "typescript" | "hcl";
export type KindName = "Scorer" | "Live eval";

/** By resource type. */
export const KINDS = new Map<string, KindName>([
  [SCORER_TYPE, "Scorer"],
  [LIVE_EVAL_TYPE, "Live eval"],
]);

/** An object of the workspace. `id` is what imports it: a scorer's slug or a live eval's id. */
export interface Identity {
  kind: KindName;
  name: string;
  id: string;
}

export interface LeftOut extends Identity {
  /** Its name, and the id that may be made from it, must not be shown. */
  isSensitive?: boolean;
  why: string;
}

export interface Snapshot {
  /** The scorers to manage. */
  scorers: Scorer[];
  /** Those that are only attached: built in, or not asked for. */
  otherScorers: Scorer[];
  liveEvals: Pipeline[];
  /** Null where the server would not say. */
  workspace: { id: string; name: string } | null;
  /** Null where the server would not list them. */
  models: Model[] | null;
  unreadable: LeftOut[];
  /** Each object of the workspace, asked for or not. */
  everything: Identity[];
}

export interface Resource extends Identity {
  /** Its name in the code, and the last part of its address. */
  label: string;
  /** The attributes that both languages write as they are. */
  plain: Members;
  /** What the checks find, all of which `allow` accepts. */
  findings: Problem[];
}

export interface ExportedScorer extends Resource {
  config: ScorerConfig;
  /** Null for a prompt that is not fit for a text file, and so stands in the code. */
  promptFile: string | null;
}

/** A scorer that live evals attach and the export does not declare. */
export interface ScorerReference {
  label: string;
  slug: string;
  /** The code that gives it, if the folder manages it already. */
  reach?: string;
}

export interface ExportedAttachment {
  scorer: { label: string; name: string; isExported: boolean; reach?: string };
  mapping: Mapping | null;
  sampling: Sampling | null;
  /** Set where the running copy is not the scorer's latest version. */
  hold: { version: number; latest: number } | null;
}

export interface ExportedLiveEval extends Resource {
  /** Null selects every span. */
  filters: (string | null)[];
  attachments: ExportedAttachment[];
  isPaused: boolean;
}

export interface Inventory {
  scorers: ExportedScorer[];
  references: ScorerReference[];
  liveEvals: ExportedLiveEval[];
  leftOut: LeftOut[];
}

/** Null if there is nothing to allow. */
export function allowOf({ findings }: Pick<Resource, "findings">): string[] | null {
  return findings.length > 0 ? [...new Set(findings.map(({ code }) => code))].sort() : null;
}
