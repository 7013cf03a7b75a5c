// Finds a scorer in the workspace, and turns it into state.
import { titleOf } from "../../../src/model/checks/limits";
import { digestOf } from "../../../src/model/digest";
import { cleanConfig } from "../../../src/model/scorer/hash";
import { scorerSlugSchema } from "../../../src/model/live-eval/requests";
import { error } from "../../../src/model/problem";
import { refOf } from "../../../src/model/scorer/ref";
import type { Scorer } from "../../../src/model/responses";
import type { ScorerInput, ScorerState } from "../../../src/model/scorer/declaration";
import { quoted, sameText } from "../../../src/model/text";
import { isNotFound } from "../../../src/api/http/errors";
import { Failure, type Stored } from "../../framework/resource";
import type { Remote } from "../../session/remote";
import { ambiguousName } from "../ownership";
import { keep } from "../spelling";

export type StoredScorer = Stored<ScorerState>;

/** `stored` lends its spelling. */
export function scorerState(scorer: Scorer, stored?: ScorerInput): ScorerState {
  const ref = refOf(scorer);
  const observed = cleanConfig(scorer.latest_version.config);
  const sameParams = stored && digestOf([cleanConfig(stored).params]) === digestOf([observed.params]);
  return {
    ...observed,
    name: keep(stored?.name, scorer.name, sameText),
    description: keep(stored?.description, scorer.description || null, sameText),
    prompt_template: keep(stored?.prompt_template, observed.prompt_template, sameText),
    params: sameParams ? stored.params : observed.params,
    allow: stored?.allow ?? null,
    id: ref.slug,
    slug: ref.slug,
    version: ref.version,
    config_hash: ref.config_hash,
    variables: Object.keys(ref.variables),
    ref,
  };
}

/** A scorer cannot be deleted, so one that is missing was never in this workspace. */
export function scorerElsewhere(remote: Remote, slug: string): (thrown: unknown) => never {
  return (thrown) => {
    if (!isNotFound(thrown)) throw thrown;
    const detail = `Scorers cannot be deleted, so the key or the server URL is probably that of another workspace. The state was not changed.\n${thrown.message}`;
    throw new Failure(error("wrong-workspace", [], `Scorer ${slug} is not in ${remote.title}.`, detail));
  };
}

export function noSuchScorer(remote: Remote, what: string): Failure {
  const fix = "Check the spelling, letter case included, and that the key is that of the right workspace.";
  return new Failure(error("not-found", [], `There is no scorer ${quoted(what)} in ${remote.title}.`, fix));
}

export async function scorerBySlug(remote: Remote, slug: string): Promise<Scorer | null> {
  if (!scorerSlugSchema.safeParse(slug).success) return null;
  return remote.scorer(slug).catch((thrown: unknown) => (isNotFound(thrown) ? null : Promise.reject(thrown)));
}

export async function scorerByName(remote: Remote, name: string): Promise<Scorer> {
  const slugs = (await remote.scorers.named(name)).map(({ slug }) => slug).sort();
  if (slugs.length > 1) throw new Failure(ambiguousName(titleOf("Scorer", name), slugs));
  if (slugs.length === 0) throw noSuchScorer(remote, name);
  return remote.scorer(slugs[0]!);
}
