// What is stored beside a scorer's state, out of the user's sight.
import type { Scorer } from "../../../src/model/responses";
import type { ScorerState } from "../../../src/model/scorer/declaration";
import { diffScorer } from "../../../src/model/scorer/diff";
import { observedScorer } from "../../../src/model/scorer/state";
import type { Stored } from "../../framework/resource";
import { predates, type Written } from "../../session/lag";
import type { Remote } from "../../session/remote";

export interface Memory {
  written: Written;
  /** Other scorers of the stack. A refresh reads them ahead, where the engine would ask for ten at a time. */
  neighbours: string[];
  /** Find the live evals of a small stack, which the engine would ask for only after their scorers. */
  searches: string[];
}

export type StoredScorer = Stored<ScorerState, Memory>;

/** Holds this run's reads of the scorer to our last write of it. */
export function expectScorer(remote: Remote, { state, memory: { written } }: StoredScorer): void {
  remote.lag.expect<Scorer>(state.slug, written, (now) => {
    if (!now)
      return remote.workspace.id === state.workspace_id || (!remote.whoami?.workspace && !!written!.unseen);
    if (now.latest_version.version < state.version) return true;
    return predates(now, written!) && diffScorer(observedScorer(now, null), state).length > 0;
  });
}

/** For a scorer that has just been read or created. */
export function withNeighbours(remote: Remote, { state, memory }: StoredScorer): StoredScorer {
  const met = remote.meetScorer(state.slug);
  // Those it has are kept, so that a refresh leaves the state as it is.
  const neighbours = memory.neighbours ?? met;
  return { state, memory: { ...memory, ...(neighbours.length > 0 && { neighbours }) } };
}

export function readAhead(remote: Remote, { state, memory }: StoredScorer): void {
  for (const slug of [state.slug, ...(memory.neighbours ?? [])]) remote.readScorerAhead(slug);
  for (const text of memory.searches ?? []) remote.liveEvals.searchAhead(text);
}

/** `reply` is that of the write. */
export function afterWrite(remote: Remote, { state, memory }: StoredScorer, reply: Scorer): StoredScorer {
  const stored = { state, memory: { ...memory, written: remote.lag.written(reply) } };
  expectScorer(remote, stored);
  return stored;
}
