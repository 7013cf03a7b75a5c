// Plans a live eval from its prior state and its scorers' refs. It must come out the same during apply.
import { checkTier, checkUserKey } from "../../../src/model/checks/access";
import { withoutAllowed } from "../../../src/model/checks/allow";
import { titleOf } from "../../../src/model/checks/limits";
import { checkLiveEval, scorerTitle } from "../../../src/model/live-eval/checks";
import { isKnown, knownMembers, UNKNOWN, type Fields } from "../../../src/model/draft";
import { liveEvalNameKey } from "../../../src/model/live-eval/normal";
import { isError, NOT_CHECKED, warning, type Problem } from "../../../src/model/problem";
import type { LiveEvalInput, LiveEvalState, Pin } from "../../../src/model/live-eval/declaration";
import type { Change } from "../../../src/model/diff";
import { attachmentsOf, decideLiveEval, willRun } from "../../../src/model/live-eval/diff";
import { checkHolds, checkVersionsKnown, planPins } from "../../../src/model/live-eval/pins";
import type { Session, SessionContext } from "../../session/session";
import { runningFacts, type StoredLiveEval } from "./state";
import { nameClaimedTwice, nameTaken, objectClaimedTwice } from "../ownership";
import { promptOf } from "../prompts";
import { plannedText } from "../spelling";

type Config = Fields<LiveEvalInput>;

function seriesEnd(title: string, pins: Pin[]): Problem[] {
  if (pins.length === 0) return [];
  const message = `${title}: no more results will arrive under ${pins.map((pin) => pin.evaluation_name).join(", ")}.`;
  return [
    warning(
      "series-ends",
      [],
      message,
      "Past results stay. Attaching the scorer again starts a series with a new name.",
    ),
  ];
}

async function checkOwnership(
  session: Session,
  title: string,
  { name }: Config,
  prior: LiveEvalState | null,
  renamed: Change,
): Promise<Problem[]> {
  if (prior && !session.claim("live eval", prior.id)) return [objectClaimedTwice(title, prior.id)];
  if (name === UNKNOWN || !renamed) return [];
  if (!session.claim("live eval name", liveEvalNameKey(name))) return [nameClaimedTwice(title)];
  const ids = ((await session.remoteIfOnline?.liveEvals.takenBy(name)) ?? []).filter(
    (id) => id !== prior?.id,
  );
  return ids.length > 0 ? [nameTaken(title, ids, prior !== null)] : [];
}

function checkVersions(
  session: Session,
  title: string,
  { definitions }: Config,
  prior: LiveEvalState | null,
  sent: Change,
): Problem[] {
  if (session.remoteIfOnline)
    return [...checkVersionsKnown(title, definitions), ...checkHolds(title, definitions, prior, sent)];
  const holds = knownMembers(definitions).some(([, { hold_version }]) => hold_version !== null);
  const unknown = checkVersionsKnown(title, definitions).length > 0;
  return [
    ...(holds
      ? [warning(NOT_CHECKED, [], `${title}: its held versions, and their mappings, were not checked.`)]
      : []),
    ...(unknown ? [warning(NOT_CHECKED, [], `${title}: a scorer's version is not known yet.`)] : []),
  ];
}

/** What changes for those who read the results. */
function checkResults(title: string, { definitions }: Config, prior: StoredLiveEval): Problem[] {
  const refs = knownMembers(definitions).flatMap(([index, { scorer }]) =>
    scorer === UNKNOWN ? [] : { index, scorer },
  );
  const rescaled = refs.flatMap(({ index, scorer }) => {
    const before = scorer.slug === UNKNOWN ? undefined : runningFacts(prior, scorer.slug)?.output;
    if (before === undefined || scorer.output === UNKNOWN || scorer.output === before) return [];
    const message = `${title}: ${scorerTitle(scorer)} changes its scale from ${before} to ${scorer.output}.`;
    const fix =
      "Results carry no version, so old and new scores may mix. For a clean series, use a new scorer.";
    return warning("scale-changed", ["definitions", index, "scorer"], message, fix);
  });
  if (definitions === UNKNOWN || refs.length < definitions.length) return rescaled;
  const kept = new Set(refs.map(({ scorer }) => scorer.slug));
  return [
    ...rescaled,
    ...seriesEnd(
      title,
      prior.state.pins.filter((pin) => !kept.has(pin.scorer_slug)),
    ),
  ];
}

export async function planLiveEval(
  { session, report }: SessionContext,
  config: Config,
  stored: StoredLiveEval | null,
): Promise<Fields<LiveEvalState> | null> {
  const prior = stored?.state ?? null;
  const attachments = attachmentsOf(prior);
  const findings = checkLiveEval(config, {
    heldFacts: (slug, version) =>
      stored && attachments.get(slug)?.pin.scorer_version === version
        ? runningFacts(stored, slug)
        : undefined,
    promptOf,
    offline: !session.remoteIfOnline,
  });
  const title = titleOf("Live eval", config.name);
  const whoami = session.remoteIfOnline?.whoami;
  if (whoami && !prior)
    findings.push(
      ...withoutAllowed([...checkTier(title, whoami), ...checkUserKey(title, whoami)], config.allow),
    );
  report(...findings);
  if (findings.some(isError)) return null;

  const decision = prior && decideLiveEval(config, prior);
  const sent: Change = decision?.definitions ?? true;
  const renamed: Change = decision?.name ?? true;
  const running = willRun(config, prior);
  const problems = [
    ...checkVersions(session, title, config, prior, sent),
    ...(stored && sent ? checkResults(title, config, stored) : []),
    ...(await checkOwnership(session, title, config, prior, renamed)),
  ];
  report(...withoutAllowed(problems, config.allow), ...(running ? session.doubleScoring.add(config) : []));
  if (!running && config.enabled === null) {
    const message = `${title} was paused outside the code, and stays paused.`;
    report(
      warning("paused-outside", [], message, "Resume it in Studio, or set enabled to say what it should be."),
    );
  }
  if (
    !isKnown(config.selectors) ||
    knownMembers(config.definitions).some(([, it]) => !isKnown([it.mapping, it.sampling]))
  ) {
    report(
      warning(
        NOT_CHECKED,
        [],
        `${title} has values that are not known yet.`,
        "They are checked during apply, before its write.",
      ),
    );
  }

  return {
    ...config,
    name: plannedText(config.name, prior?.name),
    description: plannedText(config.description, prior?.description),
    selectors:
      config.selectors === UNKNOWN
        ? UNKNOWN
        : config.selectors.map((it) =>
            it === UNKNOWN ? it : { ...it, source_kind: it.source_kind ?? "span" },
          ),
    id: prior?.id ?? UNKNOWN,
    // The API may give a renamed live eval a new slug.
    slug: prior && !renamed ? prior.slug : UNKNOWN,
    running,
    pins: planPins(config.definitions, prior, sent),
  };
}

export function planLiveEvalDelete({ session, report }: SessionContext, { state }: StoredLiveEval): void {
  const title = titleOf("Live eval", state.name);
  report(
    ...(session.claim("live eval", state.id)
      ? seriesEnd(title, state.pins)
      : [objectClaimedTwice(title, state.id)]),
  );
}
