// How long the workspace takes to act, which decides whose a score is and when one is overdue.
import type { Whoami } from "../../model/responses";

/** Mistral says that scoring usually takes seconds. */
export const SCORING_MS = 120_000;
/** Mistral says that its workers pick a change up within about a minute. */
const PICK_UP_MS = 60_000;

export interface Timing {
  /** For this long after a change, a score may still be the earlier version's. */
  settleMs: number;
  /** A span that began before this has its score, or will get none. */
  dueBefore: number;
}

/** The local workspace acts on a change at once, and says whether it was scoring when it was asked. */
export function timingOf(whoami: Whoami | null, askedAt: number): Timing {
  const local = whoami?.evalform_local;
  return {
    settleMs: local ? 0 : PICK_UP_MS + SCORING_MS,
    dueBefore: local && !local.scoring ? askedAt + 1 : askedAt - SCORING_MS,
  };
}
