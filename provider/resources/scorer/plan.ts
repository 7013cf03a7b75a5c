// Plans a scorer: checks it, claims its name, and works out its next version.
import { OVERRIDE_VARIABLE } from "../../../src/engine/plugin/hosting";
import { blockingOnlyWhatIsSent, isMalformed } from "../../../src/model/blocking";
import { checkModel, checkTier } from "../../../src/model/checks/access";
import { isAllowed, SHARED_NAME, withoutAllowed } from "../../../src/model/checks/allow";
import { titleOf } from "../../../src/model/checks/limits";
import { normalForm, sentFor, type Sent } from "../../../src/model/diff";
import { UNKNOWN, type Fields } from "../../../src/model/draft";
import { isError, quoting, warning, type Problem } from "../../../src/model/problem";
import { checkScorer } from "../../../src/model/scorer/checks";
import { SCORER_TYPE, type ScorerInput, type ScorerState } from "../../../src/model/scorer/declaration";
import { diffScorer, scorerForm } from "../../../src/model/scorer/diff";
import { knownConfig, plannedScorer } from "../../../src/model/scorer/state";
import { nameSchema, normalText } from "../../../src/model/text";
import { say } from "../../../src/model/words";
import type { Session, SessionContext } from "../../session/session";
import { checkUnmanaged, logDecision, notKnownYet } from "../decision";
import { idsOf, nameClaimedTwice, objectClaimedTwice, scorerNameTaken } from "../ownership";
import { prompts } from "../prompts";
import type { StoredScorer } from "./memory";

async function checkOwnership(
  session: Session,
  config: Fields<ScorerInput>,
  prior: ScorerState | null,
  sent: Sent,
): Promise<Problem[]> {
  const title = titleOf("Scorer", config.name);
  if (prior && !session.claim("scorer", prior.slug)) return [objectClaimedTwice(title, prior.slug)];
  if (config.name === UNKNOWN || !sent.name) return [];
  if (!session.remoteIfOnline && isAllowed(SHARED_NAME, config.allow)) return [];
  if (!session.claim("scorer name", normalText(config.name))) return [nameClaimedTwice(title)];
  const slugs = ((await session.remoteIfOnline?.scorersNamed(config.name)) ?? []).filter(
    (slug) => slug !== prior?.slug,
  );
  return slugs.length > 0 ? [scorerNameTaken(title, slugs, prior !== null)] : [];
}

/** A failure is left for the plan to report. */
export function searchNameAhead({ remoteIfOnline }: Session, { name }: Fields<ScorerInput>): void {
  const { data } = nameSchema.safeParse(name);
  if (data) remoteIfOnline?.scorers.takenBy(data).catch(() => undefined);
}

function checkAccess(session: Session, config: Fields<ScorerInput>, isNew: boolean): Problem[] {
  const title = titleOf("Scorer", config.name);
  const { whoami, models } = session.remoteIfOnline ?? {};
  const local = Boolean(process.env[OVERRIDE_VARIABLE]);
  const problems = [
    ...(isNew ? session.checkWorkspace(title) : []),
    ...(whoami && isNew ? checkTier(title, whoami) : []),
    ...(models && config.model !== UNKNOWN
      ? quoting(["model"], checkModel(title, config.model, models, local))
      : []),
  ];
  return withoutAllowed(problems, config.allow);
}

export async function planScorer(
  { session, report }: SessionContext,
  config: Fields<ScorerInput>,
  stored: StoredScorer | null,
): Promise<Fields<ScorerState> | null> {
  const prior = stored?.state ?? null;
  const title = titleOf("Scorer", config.name);
  const findings = [...checkScorer(config), ...checkAccess(session, config, !prior)];
  if (isMalformed(findings, config, prior)) return (report(...findings), null);

  const planned = plannedScorer(config, prior, session.workspaceId);
  const sent = sentFor(diffScorer(prior, planned));
  logDecision(SCORER_TYPE, prior?.id, sent);
  const problems = blockingOnlyWhatIsSent(findings, normalForm(scorerForm, planned), sent);
  report(...problems);
  if (problems.some(isError)) return null;
  report(
    ...(await checkOwnership(session, config, prior, sent)),
    ...withoutAllowed(checkUnmanaged(title, prior, planned, say`A new version`), config.allow),
  );

  if (prior) session.latest.set(prior.slug, { version: planned.version, isOurs: true });
  const known = knownConfig(config);
  if (known) prompts.set(planned.config_hash as string, known.prompt_template);
  if (!known || config.name === UNKNOWN) report(notKnownYet(title));
  return planned;
}

export function planScorerDelete({ report }: SessionContext, { state }: StoredScorer): void {
  const message = say`${titleOf("Scorer", state.name)} stays in the workspace: the API cannot delete a scorer.`;
  const fix = say`It is only forgotten. To manage it again, import ${idsOf([state.slug])}.`;
  report(warning("scorer-kept", [], message, fix));
}
