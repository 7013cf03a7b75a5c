import { Agent, EnvHttpProxyAgent, type Dispatcher } from "undici";
import { isLoopback } from "./endpoint";

const MAX_REPLY_BYTES = 256 * 1024 * 1024;

/** Follows the proxy variables, except on loopback: a proxy could not reach it, and would see the key. */
export function dispatcherFor(url: URL): Dispatcher {
  const AgentType = isLoopback(url) ? Agent : EnvHttpProxyAgent;
  return new AgentType({ maxResponseSize: MAX_REPLY_BYTES });
}
