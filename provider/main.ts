// The provider's entry point.
import { setFlagsFromString } from "node:v8";
import { LIVE_EVAL_TYPE } from "../src/model/live-eval/declaration";
import { SCORER_TYPE } from "../src/model/scorer/declaration";
import { HOSTED_FLAG, OFFLINE, OVERRIDE_VARIABLE, type Link, type News } from "../src/engine/plugin/hosting";
import { handlersFor } from "./framework/handlers";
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

// A run is too short to repay the optimising compilers, whose threads take the CPU from the engine.
setFlagsFromString("--no-opt --liftoff-only");

const hosted = process.argv.includes(HOSTED_FLAG);

let tickets = 0;

/** `news` collects what the CLI will ask for. */
function handlers(news?: News, link?: Link): Handlers {
  const provider: Provider<Session, ProviderConfig> = {
    schema: providerSchema,
    resources: { [SCORER_TYPE]: scorerResource, [LIVE_EVAL_TYPE]: liveEvalResource },
    dataSources: { [SCORER_TYPE]: scorerDataSource, [LIVE_EVAL_TYPE]: liveEvalDataSource },
    checkInPlan: hosted || process.env[OVERRIDE_VARIABLE] === OFFLINE,
    // Most launches only read the schema or validate, and need no HTTP client.
    configure: async (config, report) =>
      (await import("./session/connect")).connect(config, report, (it) => news?.connections.push(it)),
    ticket:
      news &&
      ((problem) => {
        const ticket = `(evalform finding ${++tickets})`;
        news.problems[ticket] = problem;
        return ticket;
      }),
    stop: async () => (await import("./session/connect")).stop(),
  };
  return link?.marksOnly ? marksOnly(handlersFor(provider)) : handlersFor(provider);
}

if (hosted) {
  serveHost(handlers);
  // Every hosted run connects, so these load while the engine starts.
  void import("./session/connect");
  void import("../src/api/http/dispatcher");
} else {
  serveEngine(handlers()).catch((error: Error) => {
    process.stderr.write(`${error.message}\n`);
    process.exit(1);
  });
}
