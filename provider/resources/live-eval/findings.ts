// What a live eval's plan runs into, given what it runs today and what this pass knows of its scorers.
import { checkTier, checkUserKey } from "../../../src/model/checks/access";
import { withoutAllowed } from "../../../src/model/checks/allow";
import { titleOf } from "../../../src/model/checks/limits";
import { knownMembers, UNKNOWN, type Fields } from "../../../src/model/draft";
import { checkLiveEval, scorerTitle } from "../../../src/model/live-eval/checks";
import {
  SWITCHED_OFF,
  type LiveEvalInput,
  type LiveEvalState,
  type Pin,
} from "../../../src/model/live-eval/declaration";
import { attachedIn, checkHolds, checkVersionsKnown, runsHeld } from "../../../src/model/live-eval/pins";
import { error, isError, leftToPlan, NOT_CHECKED, warning, type Problem } from "../../../src/model/problem";
import { configHash } from "../../../src/model/scorer/hash";
import { aside, idOf, joined, say, type Words } from "../../../src/model/words";
import type { Session } from "../../session/session";
import { promptOf, prompts } from "../prompts";
import { scorerBySlug } from "../scorer/read";
import { runningFacts, type StoredLiveEval } from "./memory";

type Config = Fields<LiveEvalInput>;

/**
 * Findings decide what a pause leaves out, so the plan during apply must have the same ones. That pass has not
 * met the scorers that it does not change.
 */
export async function readPrompts(session: Session, { definitions }: Config): Promise<void> {
  const reads = knownMembers(definitions).map(async ([, { scorer }]) => {
    if (!scorer || scorer === UNKNOWN) return;
    const { slug, config_hash: hash } = scorer;
    if (typeof slug !== "string" || typeof hash !== "string" || promptOf(hash) !== undefined) return;
    const config = (await scorerBySlug(session.remote, slug))?.latest_version.config;
    if (config) prompts.set(configHash(config), config.prompt_template);
  });
  await Promise.all(reads);
}

export function checkAttributes(session: Session, config: Config, stored: StoredLiveEval | null): Problem[] {
  const attached = attachedIn(stored?.state ?? null);
  const findings = checkLiveEval(config, {
    heldFacts(slug, version) {
      const running = attached.get(slug);
      return running && runsHeld(running, version) ? runningFacts(stored!, slug) : undefined;
    },
    promptOf,
    offline: !session.remoteIfOnline,
  });
  // Whoever meets another team's new version this way has not reviewed it, and may not want it yet.
  return findings.map((finding) => {
    const [, index, part] = finding.path;
    const { scorer } = knownMembers(config.definitions).find(([place]) => place === index)?.[1] ?? {};
    if (part !== "mapping" || !isError(finding) || !scorer || scorer === UNKNOWN) return finding;
    const pin = attached.get(scorer.slug)?.pin;
    if (!pin || pin.config_hash === scorer.config_hash || session.latest.get(scorer.slug)?.isOurs)
      return finding;
    const hold = say`This comes with a new version. To stay on the one that runs, set hold_version = ${pin.scorer_version}.`;
    return { ...finding, detail: say`${hold} To take the new one:\n${finding.detail}` };
  });
}

export function checkAccess(session: Session, { name, allow }: Config): Problem[] {
  const title = titleOf("Live eval", name);
  const whoami = session.remoteIfOnline?.whoami;
  const problems = whoami ? [...checkTier(title, whoami), ...checkUserKey(title, whoami)] : [];
  return withoutAllowed([...session.checkWorkspace(title), ...problems], allow);
}

/** The API copies the latest version, whatever a ref that `ignore_changes` has frozen says. */
function checkRefsFresh(session: Session, title: Words, { definitions }: Config): Problem[] {
  return knownMembers(definitions).flatMap(([index, { scorer }]) => {
    if (scorer === UNKNOWN || scorer.version === UNKNOWN) return [];
    const latest = session.latest.get(scorer.slug)?.version;
    const isOff = scorer.version === SWITCHED_OFF;
    if (!isOff && (typeof latest !== "number" || scorer.version >= latest)) return [];
    const message = isOff
      ? say`${title}: this change would switch ${scorerTitle(scorer, index)} on again.`
      : say`${title}: this change would move ${scorerTitle(scorer, index)} to v${latest as number}, and its ref says v${scorer.version}.`;
    const fix =
      "The API copies the latest version of every scorer at once. Take the ref out of ignore_changes.";
    return error("stale-ref", ["definitions", index, "scorer"], message, fix);
  });
}

/** `sent` says whether `definitions` may go to the API. */
export function checkVersions(
  session: Session,
  config: Config,
  prior: LiveEvalState | null,
  sent: boolean,
): Problem[] {
  const { definitions, name } = config;
  const title = titleOf("Live eval", name);
  const unknown = checkVersionsKnown(title, definitions);
  if (session.remoteIfOnline) {
    const stale = sent ? checkRefsFresh(session, title, config) : [];
    return [...unknown, ...checkHolds(title, definitions, prior, sent), ...stale];
  }
  const holds = knownMembers(definitions).some(([, { hold_version }]) => hold_version !== null);
  return [
    ...(holds ? [leftToPlan(say`${title}: its held versions, and their mappings, were not checked.`)] : []),
    ...(unknown.length > 0
      ? [warning(NOT_CHECKED, [], say`${title}: a scorer's version is not known yet.`)]
      : []),
  ];
}

/** The API makes them from ids. */
export function seriesNames(pins: Pin[]): Words {
  return joined(
    pins.map((pin) => idOf(pin.evaluation_name, ["pins"])),
    ", ",
  );
}

export function seriesEnd(title: Words, pins: Pin[]): Problem[] {
  if (pins.length === 0) return [];
  const message = say`${title}: no more results will arrive under ${seriesNames(pins)}.`;
  return [
    warning(
      "series-ends",
      [],
      message,
      "Past results stay. Attaching the scorer again starts a series with a new name.",
    ),
  ];
}

/** What changes for those who read the results. */
export function checkResults(title: Words, { definitions }: Config, prior: StoredLiveEval): Problem[] {
  const refs = knownMembers(definitions).flatMap(([index, { scorer }]) =>
    scorer === UNKNOWN ? [] : { index, scorer },
  );
  const rescaled = refs.flatMap(({ index, scorer }) => {
    const before = scorer.slug === UNKNOWN ? undefined : runningFacts(prior, scorer.slug)?.output;
    if (before === undefined || scorer.output === UNKNOWN || scorer.output === before) return [];
    const message = say`${title}: ${scorerTitle(scorer, index)} changes its scale${aside(` from ${before} to ${scorer.output}`)}.`;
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
