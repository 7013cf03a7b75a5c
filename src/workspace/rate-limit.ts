// A limit on requests in each second, with the headers that Mistral's gateway is reported to send.
import { rateLimited } from "./errors";
import { errorReply, type Call, type Reply } from "./http";
import type { WorkspaceOptions } from "./settings";

/** The function gives a 429 for a call beyond the limit. */
export function rateLimiter(limit: WorkspaceOptions["rateLimit"]): (call: Call) => Reply | undefined {
  let windowEnd = 0;
  let used = 0;
  return (call) => {
    if (!limit) return undefined;
    const now = performance.now();
    if (now >= windowEnd) [windowEnd, used] = [now + 1000, 0];
    used += 1;
    if (used <= limit.perSecond) return undefined;
    const headers = {
      "x-ratelimit-remaining": "0",
      ...(limit.retryAfter !== false && { "retry-after": "1" }),
    };
    return { ...errorReply(rateLimited(), call.id), headers };
  };
}
