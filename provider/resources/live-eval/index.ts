// resource "evalform_live_eval"
import { titleOf } from "../../../src/model/checks/limits";
import { checkLiveEval } from "../../../src/model/live-eval/checks";
import { warning } from "../../../src/model/problem";
import type { LiveEvalInput, LiveEvalState } from "../../../src/model/live-eval/declaration";
import type { Resource } from "../../framework/resource";
import type { Session } from "../../session/session";
import { createLiveEval, deleteLiveEval, updateLiveEval } from "./apply";
import { planLiveEval, planLiveEvalDelete } from "./plan";
import { observedState, pipelineToImport, refreshedPipeline } from "./read";
import type { Memory } from "./state";
import { promptOf } from "../prompts";
import { liveEvalSchema } from "../schemas";

export const liveEvalResource: Resource<Session, LiveEvalInput, LiveEvalState, Memory> = {
  schema: liveEvalSchema,
  migrations: [],
  check: (config) => checkLiveEval(config, { promptOf }),
  plan: planLiveEval,
  planDelete: planLiveEvalDelete,
  create: createLiveEval,
  update: updateLiveEval,
  delete: deleteLiveEval,

  async read({ session: { remote }, report }, stored) {
    const { name, pins } = stored.state;
    const pipeline = await refreshedPipeline(remote, stored);
    if (pipeline) return observedState(remote, pipeline, stored.state);
    const message = `${titleOf("Live eval", name)} was deleted outside the code. A new one gets new result names.`;
    const detail = `Dashboards that read ${pins.map((pin) => pin.evaluation_name).join(", ")} need the new names from pins.`;
    report(warning("deleted-outside", [], message, detail));
    return null;
  },

  async import({ session: { remote } }, id) {
    return observedState(remote, await pipelineToImport(remote, id));
  },
};
