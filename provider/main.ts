// The provider's entry point.
import { LIVE_EVAL_TYPE, SCORER_TYPE } from "../src/domain/state";
import { HOSTED_FLAG, OFFLINE, OVERRIDE_VARIABLE } from "../src/plugin/hosting";
import { handlersFor } from "./framework/handlers";
import type { Provider } from "./framework/resource";
import { serveEngine, serveHost } from "./protocol/launch";
import { liveEvalResource } from "./resources/live-eval";
import { providerSchema } from "./resources/schemas";
import { scorerResource } from "./resources/scorer";
import { scorerDataSource } from "./resources/scorer-data";
import type { ProviderConfig } from "./session/connect";
import type { Session } from "./session/session";

const hosted = process.argv.includes(HOSTED_FLAG);

/** `socket` tells the CLI which stack a connection belongs to. */
const providerOn = (socket = ""): Provider<Session, ProviderConfig> => ({
  schema: providerSchema,
  resources: { [SCORER_TYPE]: scorerResource, [LIVE_EVAL_TYPE]: liveEvalResource },
  dataSources: { [SCORER_TYPE]: scorerDataSource },
  checkInPlan: hosted || process.env[OVERRIDE_VARIABLE] === OFFLINE,
  // Most launches only read the schema or validate, and need no HTTP client.
  configure: async (config, report) => (await import("./session/connect")).connect(config, report, socket),
  stop: (session) => session.remoteIfOnline?.api.transport.stop(),
});

(hosted
  ? serveHost((socket) => handlersFor(providerOn(socket)))
  : serveEngine(handlersFor(providerOn()))
).catch((error: Error) => {
  process.stderr.write(`${error.message}\n`);
  process.exit(1);
});
