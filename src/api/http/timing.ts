// How long we wait for a server.

export interface Timing {
  /** For one reply. */
  replyMs: number;
  /** For the result of a create whose reply was lost. */
  searchMs: number;
  /** Before the first retry. It doubles with each one. */
  backoffMs: number;
  /** For a rate limit that lets nothing through. */
  rateLimitMs: number;
  /** For reads to show a write. */
  lagMs: number;
}

/** Thirty seconds, and one for rounding. */
const LAG_MS = 31_000;

/** All times scale with EVALFORM_TIMEOUT_SECONDS. Less patience does not shorten a server's lag. */
export function timingFromEnvironment(): Timing {
  const setting = process.env.EVALFORM_TIMEOUT_SECONDS || "30";
  const ms = Number(setting) * 1000;
  if (!(ms > 0 && ms <= 3_600_000)) {
    throw new Error(`EVALFORM_TIMEOUT_SECONDS must be above 0 and at most 3600, and is "${setting}".`);
  }
  return {
    replyMs: Math.ceil(ms),
    searchMs: ms,
    backoffMs: Math.min(ms / 120, 250),
    rateLimitMs: ms * 10,
    lagMs: Math.max(ms, LAG_MS),
  };
}
