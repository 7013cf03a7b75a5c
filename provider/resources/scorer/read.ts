// Finds a scorer in the workspace.
import { isNotFound } from "../../../src/api/http/errors";
import { titleOf } from "../../../src/model/checks/limits";
import { scorerSlugSchema } from "../../../src/model/live-eval/requests";
import { error } from "../../../src/model/problem";
import type { Scorer } from "../../../src/model/responses";
import { observedScorer } from "../../../src/model/scorer/state";
import { idOf, named, say } from "../../../src/model/words";
import { Failure } from "../../framework/resource";
import type { Remote } from "../../session/remote";
import { ambiguousName } from "../ownership";
import { expectScorer, withNeighbours, type StoredScorer } from "./memory";

export function storedScorer(remote: Remote, scorer: Scorer, stored?: StoredScorer): StoredScorer {
  return { state: observedScorer(scorer, remote.workspace.id, stored?.state), memory: stored?.memory ?? {} };
}

export async function refreshedScorer(remote: Remote, stored: StoredScorer): Promise<StoredScorer> {
  const { slug, workspace_id } = stored.state;
  expectScorer(remote, stored);
  const scorer = await remote.scorer(slug).catch(scorerElsewhere(remote, slug, workspace_id));
  return withNeighbours(remote, storedScorer(remote, scorer, stored));
}

/** A scorer cannot be deleted, so one that is missing was never in this workspace, unless that is its `home`. */
export function scorerElsewhere(
  remote: Remote,
  slug: string,
  home?: string | null,
): (thrown: unknown) => never {
  return (thrown) => {
    if (!isNotFound(thrown) || (home && home === remote.whoami?.workspace?.id)) throw thrown;
    const detail = say`Scorers cannot be deleted, so the key or the server URL is probably that of another workspace. The state was not changed.\n${thrown.words}`;
    throw new Failure(
      error("wrong-workspace", [], say`Scorer ${idOf(slug)} is not in ${remote.title}.`, detail),
    );
  };
}

export function noSuchScorer(remote: Remote, what: string): Failure {
  const fix = "Check the spelling, letter case included, and that the key is that of the right workspace.";
  const message = say`There is no scorer ${named(what, "of that name or slug")} in ${remote.title}.`;
  return new Failure({ ...error("not-found", [], message, fix), missingScorer: what });
}

export async function scorerBySlug(remote: Remote, slug: string): Promise<Scorer | null> {
  if (!scorerSlugSchema.safeParse(slug).success) return null;
  return remote.scorer(slug).catch((thrown: unknown) => (isNotFound(thrown) ? null : Promise.reject(thrown)));
}

export async function scorerByName(remote: Remote, name: string): Promise<Scorer> {
  const slugs = (await remote.scorers.named(name)).map(({ slug }) => slug).sort();
  if (slugs.length > 1) throw new Failure(ambiguousName(titleOf("Scorer", name), slugs));
  if (slugs.length === 0) throw noSuchScorer(remote, name);
  // It is listed, so it has a first version.
  return remote.scorer(slugs[0]!, 1);
}
