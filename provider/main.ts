// The provider's entry point.
import { setFlagsFromString } from "node:v8";
import { LIVE_EVAL_TYPE } from "../src/model/live-eval/declaration";
import { SCORER_TYPE } from "../src/model/scorer/declaration";
import { HOSTED_FLAG, OFFLINE, OVERRIDE_VARIABLE } from "../src/engine/plugin/hosting";
import { handlersFor } from "./framework/handlers";
import { Host } from "./framework/host";
import { marksOnly } from "./framework/marks-only";
import type { Provider } from "./framework/resource";
import type { Handlers } from "./protocol/grpc";
import { serveEngine, serveHost } from "./protocol/launch";
import { liveEvalResource } from "./resources/live-eval";
import { liveEvalDataSource } from "./resources/live-eval/data";
import { scorerResource } from "./resources/scorer";
import { scorerDataSource } from "./resources/scorer/data";
import { providerSchema, type ProviderConfig } from "./session/declaration";
import type { Session } from "./session/session";

function handlers(host?: Host): Handlers {
  const provider: Provider<Session, ProviderConfig> = {
    schema: providerSchema,
    resources: { [SCORER_TYPE]: scorerResource, [LIVE_EVAL_TYPE]: liveEvalResource },
    dataSources: { [SCORER_TYPE]: scorerDataSource, [LIVE_EVAL_TYPE]: liveEvalDataSource },
    checkInPlan: host !== undefined || process.env[OVERRIDE_VARIABLE] === OFFLINE,
    host,
    // Most launches only read the schema or validate, and need no HTTP client.
    configure: async (config) =>
      (await import("./session/connect")).connect(config, (it) => host?.connections.push(it)),
    stop: async () => (await import("./session/connect")).stop(),
  };
  return handlersFor(provider);
}

async function start(): Promise<void> {
  if (!process.argv.includes(HOSTED_FLAG)) return serveEngine(handlers());
  const hosts = new Map<number, Host>();
  const hostOf = (link: number): Host => hosts.get(link) ?? hosts.set(link, new Host()).get(link)!;
  serveHost(
    (it) => (it.marksOnly ? marksOnly(handlers(hostOf(it.link))) : handlers(hostOf(it.link))),
    ({ link }) =>
      hostOf(link)
        .news(link)
        .finally(() => hosts.delete(link)),
  );
  // Every hosted run connects, so these load while the engine starts.
  await Promise.all([import("./session/connect"), import("../src/api/http/dispatcher")]);
}

start().then(
  // A run is too short to repay the optimising compilers, whose threads take the CPU from the engine. This comes
  // last, because Node's own modules load without their code cache once a flag has changed.
  () => setFlagsFromString("--no-opt --liftoff-only"),
  (error: Error) => {
    process.stderr.write(`${error.message}\n`);
    process.exit(1);
  },
);
