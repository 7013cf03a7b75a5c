// resource "evalform_scorer"
import { checkModel, checkTier } from "../../src/domain/checks/access";
import { isAllowed, SHARED_NAME, withoutAllowed } from "../../src/domain/checks/allow";
import { titleOf } from "../../src/domain/checks/limits";
import { checkScorer } from "../../src/domain/checks/scorer";
import { UNKNOWN, type Fields } from "../../src/domain/draft";
import { cleanConfig, configHash } from "../../src/domain/hash";
import { error, isError, NOT_CHECKED, warning, type Problem } from "../../src/domain/problem";
import { factsOf } from "../../src/domain/ref";
import type { Scorer } from "../../src/domain/responses";
import type { ScorerInput, ScorerState } from "../../src/domain/state";
import { normalText } from "../../src/domain/text";
import { OVERRIDE_VARIABLE } from "../../src/plugin/hosting";
import { decideScorer, knownConfig, scorerPatch } from "../../src/reconcile/scorer";
import { Failure, type Resource } from "../framework/resource";
import type { Session, SessionContext } from "../session/session";
import { createOnce } from "./create-once";
import { movedSincePlan } from "./moved";
import { nameClaimedTwice, nameTaken, objectClaimedTwice } from "./ownership";
import { prompts } from "./prompts";
import { scorerSchema } from "./schemas";
import { scorerByName, scorerBySlug, scorerElsewhere, scorerState } from "./scorer-state";
import { plannedText } from "./spelling";

function taken(title: string, slugs: string[], renamed: boolean): Problem {
  return nameTaken(title, slugs, renamed, [
    "If it is another team's or built in, attach it through a data source.",
  ]);
}

/** Whether the scorer is just what `input` describes. */
function matches(scorer: Scorer, input: ScorerInput): boolean {
  return scorerPatch(input, scorerState(scorer)) === null;
}

async function checkOwnership(
  { session }: SessionContext,
  config: Fields<ScorerInput>,
  prior?: ScorerState,
): Promise<Problem[]> {
  const title = titleOf("Scorer", config.name);
  if (prior && !session.claim("scorer", prior.slug)) return [objectClaimedTwice(title, prior.slug)];
  if (config.name === UNKNOWN || (prior && !decideScorer(config, prior).name)) return [];
  if (!session.remoteIfOnline && isAllowed(SHARED_NAME, config.allow)) return [];
  if (!session.claim("scorer name", normalText(config.name))) return [nameClaimedTwice(title)];
  const slugs = ((await session.remoteIfOnline?.scorers.takenBy(config.name)) ?? []).filter(
    (slug) => slug !== prior?.slug,
  );
  return slugs.length > 0 ? [taken(title, slugs, prior !== undefined)] : [];
}

function checkAccess(
  { session }: SessionContext,
  config: Fields<ScorerInput>,
  prior?: ScorerState,
): Problem[] {
  const title = titleOf("Scorer", config.name);
  const { whoami, models } = session.remoteIfOnline ?? {};
  const local = Boolean(process.env[OVERRIDE_VARIABLE]);
  const problems = [
    ...(whoami && !prior ? checkTier(title, whoami) : []),
    ...(models && config.model !== UNKNOWN ? checkModel(title, config.model, models, local) : []),
  ];
  return withoutAllowed(problems, config.allow);
}

function plannedState(config: Fields<ScorerInput>, prior?: ScorerState): Fields<ScorerState> {
  const known = knownConfig(config);
  const facts = known && factsOf(known);
  const slug = prior?.slug ?? UNKNOWN;
  const version = prior ? decideScorer(config, prior).version : 1;
  const config_hash = known ? configHash(known) : UNKNOWN;
  return {
    ...config,
    name: plannedText(config.name, prior?.name),
    description: plannedText(config.description, prior?.description),
    prompt_template: plannedText(config.prompt_template, prior?.prompt_template),
    id: slug,
    slug,
    version,
    config_hash,
    variables: facts ? Object.keys(facts.variables) : UNKNOWN,
    ref: {
      slug,
      name: config.name === UNKNOWN ? UNKNOWN : normalText(config.name),
      version,
      config_hash,
      ...(facts ?? { output: UNKNOWN, variables: UNKNOWN, reads_conversation: UNKNOWN }),
    },
  };
}

export const scorerResource: Resource<Session, ScorerInput, ScorerState> = {
  schema: scorerSchema,
  migrations: [],
  check: checkScorer,

  async read({ session: { remote } }, { state }) {
    const scorer = await remote.scorer(state.slug).catch(scorerElsewhere(remote, state.slug));
    return { state: scorerState(scorer, state), memory: {} };
  },

  async plan(context, config, prior) {
    const problems = [...checkScorer(config), ...checkAccess(context, config, prior?.state)];
    context.report(...problems);
    if (problems.some(isError)) return null;
    context.report(...(await checkOwnership(context, config, prior?.state)));

    const known = knownConfig(config);
    if (known) prompts.set(configHash(known), known.prompt_template);
    else
      context.report(
        warning(
          NOT_CHECKED,
          [],
          `${titleOf("Scorer", config.name)} has values that are not known yet.`,
          "They are checked during apply, before its write.",
        ),
      );
    return plannedState(config, prior?.state);
  },

  planDelete({ report }, { state }) {
    const message = `${titleOf("Scorer", state.name)} stays in the workspace: the API cannot delete a scorer.`;
    report(
      warning("scorer-kept", [], message, `It is only forgotten. To manage it again, import ${state.slug}.`),
    );
  },

  async create(context, config, planned) {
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
      taken: (slugs) => taken(title, slugs, false),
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
  },

  async update({ session: { remote } }, config, planned, { state: prior }) {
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
      if (namesakes.length > 0) throw new Failure(taken(title, namesakes, true));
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
