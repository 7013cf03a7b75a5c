// Writes a scorer: looks before each write, and verifies the version after it.
import { titleOf } from "../../../src/model/checks/limits";
import type { Fields } from "../../../src/model/draft";
import { cleanConfig } from "../../../src/model/scorer/hash";
import { error, NOT_CHECKED, warning } from "../../../src/model/problem";
import type { Scorer } from "../../../src/model/responses";
import type { ScorerInput, ScorerState } from "../../../src/model/scorer/declaration";
import { normalText } from "../../../src/model/text";
import { scorerPatch } from "../../../src/model/scorer/diff";
import { Failure } from "../../framework/resource";
import type { SessionContext } from "../../session/session";
import { createOnce } from "../create-once";
import { movedSincePlan } from "../moved";
import { scorerNameTaken } from "../ownership";
import { scorerElsewhere, scorerState, type StoredScorer } from "./state";

/** Whether the scorer is just what `input` describes. */
function matches(scorer: Scorer, input: ScorerInput): boolean {
  return scorerPatch(input, scorerState(scorer)) === null;
}

export async function createScorer(
  context: SessionContext,
  config: ScorerInput,
  planned: Fields<ScorerState>,
): Promise<StoredScorer> {
  const { api, scorers } = context.session.remote;
  const name = normalText(config.name);
  const title = titleOf("Scorer", name);
  const namesakes = (): Promise<string[]> => scorers.takenByNow(name);
  const body = {
    name,
    description: config.description || undefined,
    kind: "llm_judge" as const,
    config: cleanConfig(config),
  };
  const scorer = await createOnce<Scorer>(context, {
    title,
    namesakes,
    taken: (slugs) => scorerNameTaken(title, slugs, false),
    post: (guard) => api.createScorer(body, guard),
    readIfOurs: (slug) =>
      api
        .scorer(slug)
        .then((found) => (found.latest_version.version === 1 && matches(found, config) ? found : null)),
  });

  // From here on nothing may fail: the scorer exists for ever, and state must hold it.
  const twins = await namesakes().then(
    (slugs) => slugs.filter((slug) => slug !== scorer.slug),
    (thrown: Error) => (
      context.report(warning(NOT_CHECKED, [], `${title}: the search for a twin failed.`, thrown.message)),
      []
    ),
  );
  if (twins.length > 0) {
    const message = `${title}: someone else created ${twins.join(" and ")} with this name at the same moment.`;
    context.report(
      warning("twin-scorer", ["name"], message, `Ours is ${scorer.slug}. Rename the other in Studio.`),
    );
  }
  const { slug } = scorer;
  const state = planned as ScorerState;
  return { state: { ...state, id: slug, slug, ref: { ...state.ref, slug } }, memory: {} };
}

export async function updateScorer(
  { session: { remote } }: SessionContext,
  config: ScorerInput,
  planned: Fields<ScorerState>,
  { state: prior }: StoredScorer,
): Promise<StoredScorer> {
  const state = planned as ScorerState;
  const patch = scorerPatch(config, prior);
  if (!patch) return { state, memory: {} };

  const title = titleOf("Scorer", config.name);
  const asPlanned = (scorer: Scorer): boolean =>
    scorer.latest_version.version === state.version && matches(scorer, config);
  const scorer = await remote.api.editScorer(prior.slug, patch, async () => {
    const [now, namesakes] = await Promise.all([
      remote.scorerNow(prior.slug).catch(scorerElsewhere(remote, prior.slug)),
      patch.name ? remote.scorers.takenByNow(patch.name) : [],
    ]);
    if (asPlanned(now)) return now;
    if (now.latest_version.version !== prior.version || !matches(now, prior))
      throw movedSincePlan(`${title} has been edited`);
    if (namesakes.length > 0) throw new Failure(scorerNameTaken(title, namesakes, true));
    return undefined;
  });
  if (asPlanned(scorer)) return { state, memory: {} };
  const message = `${title} is not as planned after its update: it is at v${scorer.latest_version.version}, and v${state.version} was planned.`;
  const detail =
    "Someone edited it at the same moment, or the server changed what was sent. No live eval was re-pinned to it. Plan again.";
  throw new Failure(error("not-as-planned", [], message, detail), {
    state: scorerState(scorer, prior),
    memory: {},
  });
}
