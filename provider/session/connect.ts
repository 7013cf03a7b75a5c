// From the provider block to a session: which server, which key, and whether they work.
import { MistralApi } from "../../src/api/client";
import { isKnown, type Fields } from "../../src/model/draft";
import { error, NOT_CHECKED, warning, type Problem } from "../../src/model/problem";
import { endpointFromEnvironment, isLoopback, type Endpoint } from "../../src/api/http/endpoint";
import { ApiError } from "../../src/api/http/errors";
import { Transport } from "../../src/api/http/transport";
import { LOCAL_API_KEY, OFFLINE, OVERRIDE_VARIABLE, type Connection } from "../../src/engine/plugin/hosting";
import { Failure } from "../framework/resource";
import { Remote, type Server } from "./remote";
import { Session, type SessionContext } from "./session";

export interface ProviderConfig {
  api_key: string | null;
  server_url: string | null;
}

/** Null when offline. */
function endpointOf(config: Fields<ProviderConfig>): Required<Endpoint> | null {
  const override = process.env[OVERRIDE_VARIABLE];
  if (override === OFFLINE) return null;
  if (override) {
    const url = URL.parse(override);
    if (url && isLoopback(url)) return { serverUrl: override, apiKey: LOCAL_API_KEY };
    throw new Error(`${OVERRIDE_VARIABLE} must be "${OFFLINE}" or the URL of a server on loopback.`);
  }
  if (!isKnown<ProviderConfig>(config)) {
    const message = "api_key and server_url must be known at plan time.";
    throw new Failure(
      error("unknown-workspace", [], message, "Take them from variables or from the environment."),
    );
  }
  const fallback = endpointFromEnvironment();
  const apiKey = config.api_key?.trim() || fallback.apiKey;
  if (!apiKey) {
    const fix =
      "Set MISTRAL_API_KEY, or api_key in the provider block. With no account, run evalform with --local.";
    throw new Failure(error("no-key", [], "There is no API key.", fix));
  }
  return { apiKey, serverUrl: config.server_url || fallback.serverUrl };
}

/** Asks who we are and which models there are. Only a wrong key or an absent server ends the run. */
export async function openServer(api: MistralApi): Promise<Server> {
  const unchecked: Problem[] = [];
  const unavailable = (what: string) => (thrown: unknown) => {
    if (!(thrown instanceof ApiError) || thrown.status === 401 || thrown.outcome === "not-sent") throw thrown;
    unchecked.push(warning(NOT_CHECKED, [], `${what} could not be checked.`, thrown.message));
    return null;
  };
  const [whoami, models] = await Promise.all([
    api.whoami().catch(unavailable("The key's type, tier and workspace")),
    api.models().catch(unavailable("The models")),
  ]);
  return { api, whoami, models, unchecked, freeNames: { scorers: new Set(), liveEvals: new Set() } };
}

/** By server and key. Under the CLI, all stacks and both plan and apply share one, and so one rate limit. */
const servers = new Map<string, Promise<Server>>();

export async function connect(
  config: Fields<ProviderConfig>,
  report: SessionContext["report"],
  onConnected?: (connection: Connection) => void,
): Promise<Session> {
  const endpoint = endpointOf(config);
  if (!endpoint) return new Session(null);
  const key = JSON.stringify([endpoint.serverUrl, endpoint.apiKey]);
  if (!servers.has(key)) servers.set(key, openServer(new MistralApi(new Transport(endpoint))));
  const server = await servers.get(key)!;
  report(...server.unchecked);
  onConnected?.({ ...endpoint, workspace: server.whoami?.workspace ?? null });
  return new Session(new Remote(server));
}
