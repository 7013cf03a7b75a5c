// From the provider block to a session: which server, which key, and whether they work.
import { createHash } from "node:crypto";
import { MistralApi } from "../../src/api/client";
import { isKnown, type Fields } from "../../src/model/draft";
import { error, NOT_CHECKED, warning, type Problem } from "../../src/model/problem";
import { endpointFromEnvironment, isLoopback, type Endpoint } from "../../src/api/http/endpoint";
import { ApiError } from "../../src/api/http/errors";
import { Transport } from "../../src/api/http/transport";
import {
  LOCAL_API_KEY,
  OFFLINE,
  OVERRIDE_VARIABLE,
  PLANNED_VARIABLE,
  type Connection,
  type WorkspaceIdentity,
} from "../../src/engine/plugin/hosting";
import type { Whoami } from "../../src/model/responses";
import { liveEvalNameKey } from "../../src/model/live-eval/normal";
import { normalText, quoted, sameText } from "../../src/model/text";
import { ours, say, type Words } from "../../src/model/words";
import { log } from "../framework/log";
import { Failure, type Opening } from "../framework/resource";
import type { ProviderConfig } from "./declaration";
import { Arrivals } from "./gathering";
import { Lag } from "./lag";
import { NameSearch } from "./name-search";
import { Remote, type Identity, type Server } from "./remote";
import { Session } from "./session";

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
    const message = "api_key, server_url and workspace must be known at plan time.";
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

function fingerprintOf({ serverUrl, apiKey }: Endpoint): string {
  return `key-${createHash("sha256").update(`${serverUrl} ${apiKey}`).digest("hex").slice(0, 16)}`;
}

/** Without whoami, any live eval says which workspace it is in. */
async function workspaceOf(
  api: MistralApi,
  endpoint: Endpoint,
  whoami: Whoami | null,
): Promise<WorkspaceIdentity> {
  if (whoami?.workspace) return whoami.workspace;
  const { results } = await api.liveEvalPage(1).catch((thrown: unknown) => {
    if (thrown instanceof ApiError && thrown.status !== 401) return { results: [] };
    throw thrown;
  });
  return { id: results?.[0]?.workspace_id ?? fingerprintOf(endpoint), name: endpoint.serverUrl };
}

/** Asks who we are and which models there are. Only a wrong key or an absent server ends the run. */
async function identify(api: MistralApi, endpoint: Endpoint): Promise<Identity> {
  const unchecked: Problem[] = [];
  const silences: ApiError[] = [];
  const due = performance.now() + api.transport.timing.replyMs;
  // A 401 from one of these proves nothing: whoami has rules of its own for keys.
  const unavailable = (what: string) => (thrown: unknown) => {
    if (!(thrown instanceof ApiError) || thrown.outcome === "not-sent") throw thrown;
    if (thrown.status === undefined) silences.push(thrown);
    unchecked.push(warning(NOT_CHECKED, [], ours(`${what} could not be checked.`), ours(thrown.message)));
    return null;
  };
  const [whoami, models] = await Promise.all([
    api.whoami().catch(unavailable("The key's type, tier and workspace")),
    api.models().catch(unavailable("The models")),
  ]);
  // A server that leaves both hanging is absent too, and each further read would wait as long again.
  if (silences.length === 2 && (performance.now() > due || api.transport.stopped)) throw silences[0];
  return { workspace: await workspaceOf(api, endpoint, whoami), whoami, models, unchecked };
}

export function openServer(api: MistralApi, endpoint: Endpoint): Server {
  const arrivals = new Arrivals();
  return {
    api,
    identity: identify(api, endpoint),
    lag: new Lag(api.transport),
    names: {
      scorers: new NameSearch(api.transport, api.scorerPage.bind(api), normalText, arrivals),
      liveEvals: new NameSearch(api.transport, api.liveEvalPage.bind(api), liveEvalNameKey, arrivals),
    },
  };
}

/** By server and key. Under the CLI, all stacks and both plan and apply share one, and so one rate limit. */
const servers = new Map<string, Server>();

const transports: Transport[] = [];
let stopped = false;

/** The engine stops a whole run, never one provider block. */
export function stop(): void {
  stopped = true;
  for (const transport of transports) transport.stop();
}

function apiFor(endpoint: Endpoint): MistralApi {
  const transport = new Transport(endpoint, { log });
  transports.push(transport);
  if (stopped) transport.stop();
  return new MistralApi(transport);
}

function wrongWorkspace(message: Words): Failure {
  const fix =
    "Nothing was written there. Check the key, the server URL, and TF_WORKSPACE if it chooses the environment.";
  return new Failure(error("wrong-workspace", [], message, fix));
}

/** The key that made a saved plan keeps the identity that it had then, whether or not whoami answers now. */
function asPlanned(workspace: WorkspaceIdentity, endpoint: Endpoint): WorkspaceIdentity {
  const planned = JSON.parse(process.env[PLANNED_VARIABLE] || "null") as string[] | null;
  if (!planned) return workspace;
  const id = [workspace.id, fingerprintOf(endpoint)].find((it) => planned.includes(it));
  if (id) return { ...workspace, id };
  throw wrongWorkspace(
    say`The plan was saved for a workspace that this key and server cannot be shown to reach.`,
  );
}

/** False when the server does not tell. */
function confirms({ whoami, workspace }: Identity, wanted: string): boolean {
  const name = whoami?.workspace?.name;
  if (sameText(wanted.toLowerCase(), workspace.id.toLowerCase()) || (name && sameText(wanted, name)))
    return true;
  if (name === undefined) return false;
  throw wrongWorkspace(
    say`The key is of workspace ${ours(`${quoted(name)} (${workspace.id})`)}, and the provider block names another.`,
  );
}

export function connect(
  config: Fields<ProviderConfig>,
  onConnected?: (connection: Connection) => void,
): Opening<Session> {
  const endpoint = endpointOf(config);
  if (!endpoint) return { session: new Session(null), opened: Promise.resolve([]) };
  const key = fingerprintOf(endpoint);
  if (!servers.has(key)) servers.set(key, openServer(apiFor(endpoint), endpoint));
  const server = servers.get(key)!;
  const session = new Session(new Remote(server));
  const opened = server.identity.then((identity) => {
    const workspace = asPlanned(identity.workspace, endpoint);
    const wanted = process.env[OVERRIDE_VARIABLE] ? null : (config.workspace as string | null);
    session.unconfirmed = wanted !== null && !confirms(identity, wanted);
    session.remote.identify({ ...identity, workspace });
    onConnected?.({ ...endpoint, workspace });
    return identity.unchecked;
  });
  return { session, opened };
}
