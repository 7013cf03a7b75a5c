// Plans a scorer: checks it, claims its name, and works out its next version.
import { checkModel, checkTier } from "../../../src/model/checks/access";
import { isAllowed, SHARED_NAME, withoutAllowed } from "../../../src/model/checks/allow";
import { titleOf } from "../../../src/model/checks/limits";
import { checkScorer } from "../../../src/model/scorer/checks";
import { UNKNOWN, type Fields } from "../../../src/model/draft";
import { configHash } from "../../../src/model/scorer/hash";
import { isError, NOT_CHECKED, warning, type Problem } from "../../../src/model/problem";
import { factsOf } from "../../../src/model/scorer/ref";
import type { ScorerInput, ScorerState } from "../../../src/model/scorer/declaration";
import { normalText } from "../../../src/model/text";
import { OVERRIDE_VARIABLE } from "../../../src/engine/plugin/hosting";
import { decideScorer, knownConfig } from "../../../src/model/scorer/diff";
import type { SessionContext } from "../../session/session";
import { nameClaimedTwice, objectClaimedTwice, scorerNameTaken } from "../ownership";
import { prompts } from "../prompts";
import type { StoredScorer } from "./state";
import { plannedText } from "../spelling";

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
  const slugs = ((await session.remoteIfOnline?.scorersNamed(config.name)) ?? []).filter(
    (slug) => slug !== prior?.slug,
  );
  return slugs.length > 0 ? [scorerNameTaken(title, slugs, prior !== undefined)] : [];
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

export async function planScorer(
  context: SessionContext,
  config: Fields<ScorerInput>,
  prior: StoredScorer | null,
): Promise<Fields<ScorerState> | null> {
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
}

export function planScorerDelete({ report }: SessionContext, { state }: StoredScorer): void {
  const message = `${titleOf("Scorer", state.name)} stays in the workspace: the API cannot delete a scorer.`;
  report(
    warning("scorer-kept", [], message, `It is only forgotten. To manage it again, import ${state.slug}.`),
  );
}
