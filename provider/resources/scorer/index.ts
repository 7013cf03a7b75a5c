// resource "evalform_scorer"
import { checkScorer } from "../../../src/model/scorer/checks";
import { scorerSchema, type ScorerInput, type ScorerState } from "../../../src/model/scorer/declaration";
import type { Resource } from "../../framework/resource";
import type { Session } from "../../session/session";
import { createScorer, updateScorer } from "./apply";
import { planScorer, planScorerDelete } from "./plan";
import { scorerByName, scorerBySlug, scorerElsewhere, storedScorer } from "./read";

export const scorerResource: Resource<Session, ScorerInput, ScorerState> = {
  schema: scorerSchema,
  migrations: [],
  check: checkScorer,
  plan: planScorer,
  planDelete: planScorerDelete,
  create: createScorer,
  update: updateScorer,

  async read({ session: { remote } }, { state }) {
    return storedScorer(
      remote,
      await remote.scorer(state.slug).catch(scorerElsewhere(remote, state.slug)),
      state,
    );
  },

  async delete() {
    // The API has no such request. The plan has said that the scorer stays.
  },

  async import({ session: { remote } }, id) {
    return storedScorer(remote, (await scorerBySlug(remote, id)) ?? (await scorerByName(remote, id)));
  },
};
