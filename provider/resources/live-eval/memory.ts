// What is stored beside a live eval's state, out of the user's sight.
import type { LiveEvalState, Pin } from "../../../src/model/live-eval/declaration";
import { diffLiveEval } from "../../../src/model/live-eval/diff";
import { factsOfCopy, observedLiveEval } from "../../../src/model/live-eval/observed";
import { runningJudges } from "../../../src/model/live-eval/running";
import type { Pipeline } from "../../../src/model/responses";
import type { ScorerFacts } from "../../../src/model/scorer/declaration";
import type { Stored } from "../../framework/resource";
import { predates, type Written } from "../../session/lag";
import type { Remote } from "../../session/remote";

export interface Memory {
  /** Tells a deleted live eval from a key of another workspace. */
  workspace: string;
  /** By scorer slug, for the running copies that the ref in state does not describe: held or stale ones. */
  copies: Record<string, ScorerFacts>;
  /** The state's `enabled = false` was read from the workspace, and was never the code's. */
  pausedOutside: true;
  written: Written;
  /** As the plan of its delete found it. Terraform 1.11 hands a delete the state from before the refresh. */
  doomed: LiveEvalState;
}

export type StoredLiveEval = Stored<LiveEvalState, Memory>;

export function isPausedByCode(stored: StoredLiveEval | null): boolean {
  return stored?.state.enabled === false && !stored.memory.pausedOutside;
}

/** Of the version that the live eval runs. */
export function runningFacts({ state, memory }: StoredLiveEval, slug: string): ScorerFacts | undefined {
  if (memory.copies && Object.hasOwn(memory.copies, slug)) return memory.copies[slug];
  const index = state.pins.findIndex((pin) => pin.scorer_slug === slug);
  const ref = state.definitions[index]?.scorer;
  return ref && ref.config_hash === state.pins[index]?.config_hash ? ref : undefined;
}

/** The copies are described by `pipeline` where it was read, and else by `prior`. */
export function withMemory(
  state: LiveEvalState,
  prior: StoredLiveEval | null,
  pipeline?: Pipeline,
): StoredLiveEval {
  const factsAt = ({ scorer_slug, evaluation_name }: Pin): ScorerFacts | undefined => {
    const judge = pipeline && runningJudges(pipeline).find((it) => it.evaluationName === evaluation_name);
    return judge ? factsOfCopy(judge) : runningFacts(prior!, scorer_slug);
  };
  const copies = state.pins.flatMap((pin, index): [string, ScorerFacts][] => {
    const facts = pin.config_hash === state.definitions[index]!.scorer.config_hash ? undefined : factsAt(pin);
    if (!facts) return [];
    const { output, variables, reads_conversation } = facts;
    return [[pin.scorer_slug, { output, variables, reads_conversation }]];
  });
  const memory: Partial<Memory> = { workspace: pipeline?.workspace_id ?? prior?.memory.workspace };
  if (prior?.memory.written) memory.written = prior.memory.written;
  if (copies.length > 0) memory.copies = Object.fromEntries(copies);
  if (state.enabled === false && prior?.memory.pausedOutside) memory.pausedOutside = true;
  return { state, memory };
}

/** `names` are those of the scorers that `prior` does not attach. */
export function storedLiveEval(
  pipeline: Pipeline,
  prior: StoredLiveEval | null,
  names?: Map<string, string>,
): StoredLiveEval {
  const stored = withMemory(observedLiveEval(pipeline, prior?.state, names), prior, pipeline);
  if (prior?.state.enabled && !pipeline.enabled) stored.memory.pausedOutside = true;
  return stored;
}

export function isAsStored(pipeline: Pipeline, { state }: StoredLiveEval): boolean {
  return diffLiveEval(observedLiveEval(pipeline, state), state).length === 0;
}

/** Holds this run's reads of the live eval to our last write of it. */
export function expectLiveEval(remote: Remote, stored: StoredLiveEval): void {
  const { written, workspace } = stored.memory;
  const mayBeHere = (remote.whoami?.workspace?.id ?? workspace) === workspace;
  remote.lag.expect<Pipeline>(stored.state.id, written, (now) =>
    now ? predates(now, written!) && !isAsStored(now, stored) : mayBeHere && !!written!.unseen,
  );
}

/** `reply` is that of the write. */
export function afterWrite(
  remote: Remote,
  { state, memory }: StoredLiveEval,
  reply: Pipeline,
  isSeen?: boolean,
): StoredLiveEval {
  const stored = { state, memory: { ...memory, written: remote.lag.written(reply, isSeen) } };
  expectLiveEval(remote, stored);
  return stored;
}
