// A plan as plain data: all that the text, Markdown and JSON forms need. Names, prompts, values and
// messages are users' text as it came, so each form escapes them. Sensitive values are already hidden.
import type { Colors } from "picocolors/types";
import type { Diagnostic } from "../../engine/diagnostic";
import type { Kind } from "../../engine/plan-json";
import type { WorkspaceIdentity } from "../../engine/plugin/hosting";
import type { Section } from "../shared/markdown/fit";

export interface PlanReport {
  /** Covers every stack's digest. Null when a stack failed to plan, or the judge calls are over their limit. */
  digest: string | null;
  /** The Git commit that was planned, where there is one. */
  commit: string | null;
  /** In the order in which they are applied. */
  stacks: StackReport[];
  /** Set when the engine planned only some resources. `targets` are those of `--target`. */
  partial?: { targets: string[] };
  /** No digest covers them, and a saved plan does not keep them. */
  supplements?: Supplement[];
}

/** What another feature, such as the traffic estimate, adds to a plan, in each of the plan's forms. */
export interface Supplement {
  /** Fails the command, and leaves the digest valid. */
  failed?: boolean;
  paragraphs(colors: Colors): string[];
  /** Markdown that stands right below the title and is never cut, so it must be short. */
  headlines(): string[];
  sections(): Section[];
  json(): object;
}

export interface StackReport {
  /** Null for a folder of HCL, which is one stack without a name. */
  name: string | null;
  /** Null when the stack could not be planned. Its diagnostics then say why. */
  digest: string | null;
  /** One for each workspace that the stack's provider blocks reach; most often exactly one. */
  workspaces: Workspace[];
  /** Only what needs an action: scorers, live evals, other providers' resources, then outputs. */
  changes: Change[];
  outside: OutsideChange[];
  /** Errors first. */
  diagnostics: Diagnostic[];
  /** Sentences that say why this stack must be planned again after this apply. Mostly none. */
  secondPlan: string[];
  /** What the re-pins change, where no scorer's change in this stack shows just that. */
  repinDiffs?: RepinDiff[];
}

export type Workspace = WorkspaceIdentity;

export type Action =
  | "create"
  | "new-version"
  | "update"
  | "re-pin"
  | "pause"
  | "resume"
  | "replace"
  | "delete"
  /** Leaves the state and stays in the workspace. */
  | "forget"
  | "import"
  | "move"
  /** A provisioner runs as the resource is created or deleted. */
  | "provision"
  /** Another provider's action runs. */
  | "invoke"
  /** An output gets another value, or none. */
  | "output"
  /** The engine plans something that this release cannot read. */
  | "unknown";

export interface Change {
  address: string;
  kind: Kind;
  /** Its name in Studio, after the change. For other providers' resources, the address. */
  name: string;
  /** Null for what is not ours. */
  workspace: Workspace | null;
  actions: Action[];
  /** All that differs but the prompt. A create lists what is set; a delete or forget lists nothing. */
  fields: FieldChange[];
  /** A scorer's version, when it gets a new one. */
  version: Versions | null;
  /** A scorer's prompt, when it is new or differs. */
  prompt: PromptChange | null;
  /** The live evals in this stack that a scorer's new version reaches. */
  reaches: LiveEvalName[];
  /** Those that stay on an older version of it. */
  leavesBehind: (LiveEvalName & { version: number })[];
  /** The workspace's other live evals that run a scorer which gets a new version. No digest covers them. */
  elsewhere?: Elsewhere;
  /** Each scorer of a live eval that moves to another version. */
  repins: (Versions & { scorer: string })[];
  /** A live eval's result series that end, because it is deleted or replaced or a scorer is detached. */
  endedSeries: { scorer: string; evaluationName: string }[];
  /** What was set outside the code, and is lost with this write. */
  drops: string[];
  importId: string | null;
  movedFrom: string | null;
}

export interface LiveEvalName {
  address: string;
  name: string;
}

export interface Elsewhere {
  /** By name. Each stays on its version until whoever manages it re-pins it. */
  liveEvals: { id: string; name: string; version: number; running: boolean }[];
  /** Why there may be more. Null when these are all. */
  unknown: string | null;
}

/** From the copy of a scorer that live evals run to the version that they get. */
export interface RepinDiff extends Versions {
  scorer: string;
  liveEvals: LiveEvalName[];
  /** Unless it is `compared`, `fields` and `prompt` are empty and say nothing. */
  outcome: "compared" | "sensitive" | "unknown";
  fields: FieldChange[];
  prompt: PromptChange | null;
}

export interface Versions {
  before: number;
  /** Null when it is known only after apply. */
  after: number | null;
}

export interface PromptChange {
  /** Null for a new scorer. */
  before: string | null;
  after: string;
}

/** Values are ready to show, as in `numeric 1 to 5`, `(sensitive)` or `(known after apply)`. Null is unset. */
export interface FieldChange {
  /** Such as `model`, `filter` or `sampling of Tone`. */
  field: string;
  before: string | null;
  after: string | null;
}

/** What someone did outside Git since the last apply: `before` is what was applied, `after` what is there. */
export interface OutsideChange {
  address: string;
  kind: Kind;
  name: string;
  deleted: boolean;
  fields: FieldChange[];
  prompt: PromptChange | null;
}
