// Plans a live eval from its prior state and its scorers' refs. It must come out the same during apply.
import { asWarning, blockingOnlyWhatIsSent, isMalformed } from "../../../src/model/blocking";
import { withoutAllowed } from "../../../src/model/checks/allow";
import { titleOf } from "../../../src/model/checks/limits";
import { normalForm } from "../../../src/model/diff";
import { isKnown, knownMembers, UNKNOWN, type Fields } from "../../../src/model/draft";
import {
  LIVE_EVAL_TYPE,
  type LiveEvalInput,
  type LiveEvalState,
} from "../../../src/model/live-eval/declaration";
import { diffLiveEval, liveEvalForm } from "../../../src/model/live-eval/diff";
import { liveEvalNameKey } from "../../../src/model/live-eval/normal";
import { observedLiveEval } from "../../../src/model/live-eval/observed";
import { plannedLiveEval, type LiveEvalPlan } from "../../../src/model/live-eval/planned";
import { isError, pathWords, warning, type Problem } from "../../../src/model/problem";
import { say, type Words } from "../../../src/model/words";
import type { Session, SessionContext } from "../../session/session";
import { checkUnmanaged, logDecision, notKnownYet } from "../decision";
import { nameClaimedTwice, nameTaken, objectClaimedTwice } from "../ownership";
import {
  checkAccess,
  checkAttributes,
  checkResults,
  checkVersions,
  readPrompts,
  seriesEnd,
} from "./findings";
import { isPausedByCode, type Memory, type StoredLiveEval } from "./memory";
import { refreshedPipeline } from "./read";

type Config = Fields<LiveEvalInput>;

async function checkOwnership(
  session: Session,
  title: Words,
  { name }: Config,
  prior: LiveEvalState | null,
  renamed: boolean,
): Promise<Problem[]> {
  if (prior && !session.claim("live eval", prior.id)) return [objectClaimedTwice(title, prior.id)];
  if (name === UNKNOWN || !renamed) return [];
  if (!session.claim("live eval name", liveEvalNameKey(name))) return [nameClaimedTwice(title)];
  const ids = ((await session.remoteIfOnline?.liveEvals.takenBy(name)) ?? []).filter(
    (id) => id !== prior?.id,
  );
  return ids.length > 0 ? [nameTaken(title, ids, prior !== null)] : [];
}

/** Findings that the plan during apply would not have again. The two plans must agree. */
const PASSING = ["unknown-version", "stale-ref"];

/**
 * The attributes that stay as they run, so that no finding stops a pause. Once paused, an edit of the live eval
 * itself is an error again, while a scorer's new version waits for the resume.
 */
function keptForPause(
  { planned }: LiveEvalPlan,
  prior: LiveEvalState | null,
  problems: Problem[],
): Partial<Config> {
  if (!prior || planned.running !== false) return {};
  const edits = diffLiveEval(prior, planned).filter(({ fact }) => fact.kind !== "version");
  const kept = (["selectors", "definitions"] as const).filter(
    (name) =>
      problems.some((it) => isError(it) && it.path[0] === name && !PASSING.includes(it.code)) &&
      (prior.running || !edits.some(({ fact }) => fact.path[0] === name)),
  );
  return Object.fromEntries(kept.map((name) => [name, prior[name]]));
}

function notices(
  title: Words,
  { name, enabled, selectors, definitions, running }: Fields<LiveEvalState>,
): Problem[] {
  const paused = say`${title} was paused outside the code, and stays paused.`;
  const fix = "Resume it in Studio, or set enabled to say what it should be.";
  const checked = [name, selectors, knownMembers(definitions).map(([, it]) => [it.mapping, it.sampling])];
  return [
    ...(!running && enabled === null ? [warning("paused-outside", [], paused, fix)] : []),
    ...(isKnown(checked) ? [] : [notKnownYet(title)]),
  ];
}

export async function planLiveEval(
  { session, report }: SessionContext,
  config: Config,
  stored: StoredLiveEval | null,
): Promise<Fields<LiveEvalState> | null> {
  const prior = stored?.state ?? null;
  const title = titleOf("Live eval", config.name);
  if (prior && (config.enabled === false || !prior.running)) await readPrompts(session, config);
  const findings = [
    ...checkAttributes(session, config, stored),
    ...(prior ? [] : checkAccess(session, config)),
  ];
  if (isMalformed(findings, config, prior)) return (report(...findings), null);

  const plan = (input: Config): LiveEvalPlan =>
    plannedLiveEval(input, prior, session.workspaceId, isPausedByCode(stored));
  const whole = plan(config);
  const all = [
    ...blockingOnlyWhatIsSent(findings, normalForm(liveEvalForm, whole.planned), whole.sent),
    ...withoutAllowed(checkVersions(session, config, prior, Boolean(whole.sent.definitions)), config.allow),
  ];
  const kept = keptForPause(whole, prior, all);
  const problems = all.map((it) =>
    it.path[0]! in kept
      ? asWarning(
          it,
          say`The live eval is paused, and its ${pathWords(it.path.slice(0, 1))} stay as they are.`,
        )
      : it,
  );
  report(...problems);
  if (problems.some(isError)) return null;

  const { planned, sent } = Object.keys(kept).length > 0 ? plan({ ...config, ...kept }) : whole;
  logDecision(LIVE_EVAL_TYPE, prior?.id, sent);
  const effects = [
    ...(stored && sent.definitions ? checkResults(title, planned, stored) : []),
    ...checkUnmanaged(
      title,
      prior,
      planned,
      say`A write of the selectors or definitions that hold it, as in a re-pin,`,
    ),
    ...(await checkOwnership(session, title, config, prior, Boolean(sent.name))),
  ];
  report(
    ...withoutAllowed(effects, config.allow),
    ...(planned.running ? session.doubleScoring.add(config) : []),
    ...notices(title, planned),
  );
  return planned;
}

export async function planLiveEvalDelete(
  { session, report }: SessionContext,
  stored: StoredLiveEval,
): Promise<Partial<Memory>> {
  const pipeline = await refreshedPipeline(session.remote, stored);
  const doomed = pipeline ? observedLiveEval(pipeline, stored.state) : stored.state;
  const title = titleOf("Live eval", doomed.name);
  report(
    ...(session.claim("live eval", doomed.id)
      ? seriesEnd(title, doomed.pins)
      : [objectClaimedTwice(title, doomed.id)]),
  );
  return { ...stored.memory, doomed };
}
