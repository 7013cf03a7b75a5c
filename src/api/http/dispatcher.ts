// The parts of undici that we use. Its index would load fetch, WebSocket and mocks too.
import api from "undici/lib/api/index.js";
import Agent from "undici/lib/dispatcher/agent.js";
import Dispatcher from "undici/lib/dispatcher/dispatcher.js";
import EnvHttpProxyAgent from "undici/lib/dispatcher/env-http-proxy-agent.js";
import { isLoopback } from "./endpoint";

// As the index does. The proxy agent needs it too, for its tunnels.
Object.assign(Dispatcher.prototype, api);

const MAX_REPLY_BYTES = 256 * 1024 * 1024;

/** Follows the proxy variables, except on loopback: a proxy could not reach it, and would see the key. */
export function dispatcherFor(url: URL): Dispatcher {
  const AgentType = isLoopback(url) ? Agent : EnvHttpProxyAgent;
  return new AgentType({ maxResponseSize: MAX_REPLY_BYTES });
}
