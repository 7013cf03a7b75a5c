// Writes a scorer: looks before each write, and verifies the version after it.
import { wordsOf } from "../../../src/api/http/errors";
import { titleOf } from "../../../src/model/checks/limits";
import { requestFor } from "../../../src/model/diff";
import { error, NOT_CHECKED, warning } from "../../../src/model/problem";
import type { Scorer } from "../../../src/model/responses";
import type { ScorerState } from "../../../src/model/scorer/declaration";
import { diffScorer, scorerBody } from "../../../src/model/scorer/diff";
import { observedScorer } from "../../../src/model/scorer/state";
import { say } from "../../../src/model/words";
import { Failure } from "../../framework/resource";
import type { SessionContext } from "../../session/session";
import { createOnce } from "../create-once";
import { movedSincePlan } from "../moved";
import { idsOf, scorerNameTaken } from "../ownership";
import { readBack } from "../read-back";
import { afterWrite, expectScorer, withNeighbours, type StoredScorer } from "./memory";
import { scorerElsewhere, storedScorer } from "./read";

function isAsBefore(scorer: Scorer, prior: ScorerState): boolean {
  return diffScorer(observedScorer(scorer, null), prior).length === 0;
}

/** The server may add settings of its own, or keep those that we expect it to drop. */
function isAsPlanned(scorer: Scorer, planned: ScorerState): boolean {
  return diffScorer(observedScorer(scorer, null), planned).every(({ fact }) => fact.kind === "unmanaged");
}

export async function createScorer(context: SessionContext, planned: ScorerState): Promise<StoredScorer> {
  const { remote } = context.session;
  const { api, scorers } = remote;
  const searches = remote.liveEvals.searchesForNew();
  const body = { ...scorerBody(planned), description: planned.description || undefined };
  const title = titleOf("Scorer", body.name);
  const scorer = await createOnce<Scorer>(context, {
    title,
    namesakes: () => scorers.takenByNow(body.name),
    taken: (slugs) => scorerNameTaken(title, slugs, false),
    post: (guard) => api.createScorer(body, guard),
    readIfOurs: (slug) => api.scorer(slug).then((found) => (isAsPlanned(found, planned) ? found : null)),
  });

  // From here on nothing may fail: the scorer exists for ever, and state must hold it.
  // A list that lacks ours is too old to show a twin.
  const listed = remote.takenAfterWrite("scorers", body.name, (slugs) => slugs.includes(scorer.slug));
  const twins = await listed.then(
    (slugs) => slugs.filter((slug) => slug !== scorer.slug),
    (thrown: Error) => (
      context.report(warning(NOT_CHECKED, [], say`${title}: the search for a twin failed.`, wordsOf(thrown))),
      []
    ),
  );
  if (twins.length > 0) {
    const message = say`${title}: someone else created ${idsOf(twins)} with this name at the same moment.`;
    context.report(
      warning(
        "twin-scorer",
        ["name"],
        message,
        say`Ours is ${idsOf([scorer.slug])}. Rename the other in Studio.`,
      ),
    );
  }
  const { slug } = scorer;
  const state = { ...planned, id: slug, slug, ref: { ...planned.ref, slug } };
  return afterWrite(
    remote,
    withNeighbours(remote, { state, memory: searches.length > 0 ? { searches } : {} }),
    scorer,
  );
}

export async function updateScorer(
  { session: { remote } }: SessionContext,
  planned: ScorerState,
  stored: StoredScorer,
): Promise<StoredScorer> {
  const { state: prior, memory } = stored;
  const patch = requestFor(diffScorer(prior, planned), scorerBody(planned));
  if (!patch) return { state: planned, memory };
  expectScorer(remote, stored);

  const title = titleOf("Scorer", planned.name);
  const scorer = await remote.api.editScorer(prior.slug, patch, async () => {
    const [now, namesakes] = await Promise.all([
      remote.scorerNow(prior.slug).catch(scorerElsewhere(remote, prior.slug, prior.workspace_id)),
      patch.name ? remote.scorers.takenByNow(patch.name) : [],
    ]);
    if (isAsPlanned(now, planned)) return now;
    if (!isAsBefore(now, prior)) throw movedSincePlan(say`${title} has been edited`);
    if (namesakes.length > 0) throw new Failure(scorerNameTaken(title, namesakes, true));
    return undefined;
  });
  if (isAsPlanned(scorer, planned)) {
    const result = afterWrite(remote, { state: planned, memory }, scorer);
    // Another stack's data source may be the next to read it.
    await Promise.all([
      patch.config && readBack(remote.scorerNow(prior.slug)),
      patch.name &&
        readBack(remote.takenAfterWrite("scorers", patch.name, (slugs) => slugs.includes(prior.slug))),
    ]);
    return result;
  }
  const message = say`${title} is not as planned after its update: it is at v${scorer.latest_version.version}, and v${planned.version} was planned.`;
  const detail =
    "Someone edited it at the same moment, or the server changed what was sent. No live eval was re-pinned to it. Plan again.";
  throw new Failure(
    error("not-as-planned", [], message, detail),
    afterWrite(remote, storedScorer(remote, scorer, stored), scorer),
  );
}
