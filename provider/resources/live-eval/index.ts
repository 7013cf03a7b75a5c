// resource "evalform_live_eval"
import { titleOf } from "../../../src/model/checks/limits";
import { checkLiveEval } from "../../../src/model/live-eval/checks";
import { warning } from "../../../src/model/problem";
import { knownMembers, UNKNOWN } from "../../../src/model/draft";
import {
  liveEvalSchema,
  type LiveEvalInput,
  type LiveEvalState,
} from "../../../src/model/live-eval/declaration";
import { say } from "../../../src/model/words";
import type { Resource } from "../../framework/resource";
import type { Session } from "../../session/session";
import { createLiveEval, deleteLiveEval, updateLiveEval } from "./apply";
import { seriesNames } from "./findings";
import { planLiveEval, planLiveEvalDelete } from "./plan";
import { observedState, pipelineToImport, refreshedPipeline } from "./read";
import type { Memory } from "./memory";

export const liveEvalResource: Resource<Session, LiveEvalInput, LiveEvalState, Memory> = {
  schema: liveEvalSchema,
  migrations: [],
  plan: planLiveEval,
  planDelete: planLiveEvalDelete,
  create: createLiveEval,
  update: updateLiveEval,
  delete: deleteLiveEval,

  // Refs are left to the plan: here they are unknown, or made up by a test's mock_provider.
  check({ definitions, ...config }) {
    const unbound = knownMembers(definitions).map(([, it]) => ({ ...it, scorer: UNKNOWN }) as const);
    const whole = definitions !== UNKNOWN && unbound.length === definitions.length;
    return checkLiveEval({ ...config, definitions: whole ? unbound : UNKNOWN });
  },

  async read({ session: { remote }, report }, stored) {
    const { name, pins } = stored.state;
    const pipeline = await refreshedPipeline(remote, stored);
    if (pipeline) return observedState(remote, pipeline, stored);
    const message = say`${titleOf("Live eval", name)} was deleted outside the code. A new one gets new result names.`;
    const detail = say`Dashboards that read ${seriesNames(pins)} need the new names from pins.`;
    report(warning("deleted-outside", [], message, detail));
    return null;
  },

  async import({ session: { remote } }, id) {
    return observedState(remote, await pipelineToImport(remote, id), null);
  },
};
