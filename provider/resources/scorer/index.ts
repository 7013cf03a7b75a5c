// resource "evalform_scorer"
import { checkScorer } from "../../../src/model/scorer/checks";
import type { ScorerInput, ScorerState } from "../../../src/model/scorer/declaration";
import type { Resource } from "../../framework/resource";
import type { Session } from "../../session/session";
import { scorerSchema } from "../schemas";
import { createScorer, updateScorer } from "./apply";
import { planScorer, planScorerDelete } from "./plan";
import { scorerByName, scorerBySlug, scorerElsewhere, scorerState } from "./state";

export const scorerResource: Resource<Session, ScorerInput, ScorerState> = {
  schema: scorerSchema,
  migrations: [],
  check: checkScorer,
  plan: planScorer,
  planDelete: planScorerDelete,
  create: createScorer,
  update: updateScorer,

  async read({ session: { remote } }, { state }) {
    const scorer = await remote.scorer(state.slug).catch(scorerElsewhere(remote, state.slug));
    return { state: scorerState(scorer, state), memory: {} };
  },

  async delete() {
    // The API has no such request. The plan has said that the scorer stays.
  },

  async import({ session: { remote } }, id) {
    return {
      state: scorerState((await scorerBySlug(remote, id)) ?? (await scorerByName(remote, id))),
      memory: {},
    };
  },
};
