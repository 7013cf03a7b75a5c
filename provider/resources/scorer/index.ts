// resource "evalform_scorer"
import { checkScorer } from "../../../src/model/scorer/checks";
import { scorerSchema, type ScorerInput, type ScorerState } from "../../../src/model/scorer/declaration";
import type { Resource } from "../../framework/resource";
import type { Session } from "../../session/session";
import { createScorer, updateScorer } from "./apply";
import { readAhead, type Memory } from "./memory";
import { planScorer, planScorerDelete, searchNameAhead } from "./plan";
import { refreshedScorer, scorerByName, scorerBySlug, storedScorer } from "./read";

export const scorerResource: Resource<Session, ScorerInput, ScorerState, Memory> = {
  schema: scorerSchema,
  migrations: [],
  check: checkScorer,
  beforeRead: ({ remote }, stored) => readAhead(remote, stored),
  beforeCreate: searchNameAhead,
  plan: planScorer,
  planDelete: planScorerDelete,
  create: createScorer,
  update: updateScorer,

  read: ({ session }, stored) => refreshedScorer(session.remote, stored),

  async delete() {
    // The API has no such request. The plan has said that the scorer stays.
  },

  async import({ session: { remote } }, id) {
    return storedScorer(remote, (await scorerBySlug(remote, id)) ?? (await scorerByName(remote, id)));
  },
};
