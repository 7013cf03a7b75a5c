// From the provider block to a session: which server, which key, and whether they work.
import { MistralApi } from "../../src/api/client";
import { isKnown, type Fields } from "../../src/domain/draft";
import { error, NOT_CHECKED, warning } from "../../src/domain/problem";
import { DEFAULT_SERVER_URL, isLoopback, parseServerUrl, type Endpoint } from "../../src/http/endpoint";
import { ApiError } from "../../src/http/errors";
import { Limiter } from "../../src/http/limiter";
import { timingFromEnvironment } from "../../src/http/timing";
import { Transport } from "../../src/http/transport";
import { LOCAL_API_KEY, OFFLINE, OVERRIDE_VARIABLE } from "../../src/plugin/hosting";
import { Failure } from "../framework/resource";
import { tellHost } from "../protocol/launch";
import { Remote } from "./remote";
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
  const apiKey = config.api_key?.trim() || process.env.MISTRAL_API_KEY?.trim();
  if (!apiKey) {
    const fix =
      "Set MISTRAL_API_KEY, or api_key in the provider block. With no account, run evalform with --local.";
    throw new Failure(error("no-key", [], "There is no API key.", fix));
  }
  return { apiKey, serverUrl: config.server_url || process.env.MISTRAL_SERVER_URL || DEFAULT_SERVER_URL };
}

/** Asks who we are and which models there are. Only a wrong key or an absent server ends the run. */
export async function openRemote(api: MistralApi, report: SessionContext["report"]): Promise<Remote> {
  const unavailable = (what: string) => (thrown: unknown) => {
    if (!(thrown instanceof ApiError) || thrown.status === 401 || thrown.outcome === "not-sent") throw thrown;
    report(warning(NOT_CHECKED, [], `${what} could not be checked.`, thrown.message));
    return null;
  };
  const [whoami, models] = await Promise.all([
    api.whoami().catch(unavailable("The key's type, tier and workspace")),
    api.models().catch(unavailable("The models")),
  ]);
  return new Remote(api, whoami, models);
}

/** Stacks that are planned side by side meet the same rate limit. */
const limiters = new Map<string, Limiter>();

export async function connect(
  config: Fields<ProviderConfig>,
  report: SessionContext["report"],
  socket: string,
): Promise<Session> {
  const endpoint = endpointOf(config);
  if (!endpoint) return new Session(null);
  const timing = timingFromEnvironment();
  const key = `${parseServerUrl(endpoint.serverUrl).origin} ${endpoint.apiKey}`;
  const limiter = limiters.get(key) ?? new Limiter(timing);
  limiters.set(key, limiter);

  const remote = await openRemote(new MistralApi(new Transport(endpoint, { timing, limiter })), report);
  tellHost({ type: "connected", socket, ...endpoint, workspace: remote.whoami?.workspace ?? null });
  return new Session(remote);
}
