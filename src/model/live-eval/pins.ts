// Which version each attachment runs after apply, and what stands in the way of that.
import { scorerTitle } from "./checks";
import { knownMembers, UNKNOWN, type Draft } from "../draft";
import { error, type Problem } from "../problem";
import type { DefinitionState, LiveEvalState, Pin } from "./declaration";
import type { Change } from "../diff";
import { attachmentsOf } from "./diff";

type Definitions = Draft<DefinitionState[]>;

/** `sent` says whether `definitions` goes to the API. */
export function planPins(definitions: Definitions, prior: LiveEvalState | null, sent: Change): Draft<Pin[]> {
  if (definitions === UNKNOWN) return UNKNOWN;
  const attachments = attachmentsOf(prior);
  return definitions.map((definition): Draft<Pin> => {
    const scorer = definition === UNKNOWN ? UNKNOWN : definition.scorer;
    if (scorer === UNKNOWN) return UNKNOWN;
    const running = attachments.get(scorer.slug)?.pin;
    if (running && !sent) return running;
    // While it is open whether they are sent, only what is the same either way can be promised.
    const promise = <T>(latest: T, now: T): T | typeof UNKNOWN =>
      sent === true || latest === now ? latest : UNKNOWN;
    return {
      scorer_slug: scorer.slug,
      scorer_version: promise(scorer.version, running?.scorer_version ?? UNKNOWN),
      config_hash: promise(scorer.config_hash, running?.config_hash ?? UNKNOWN),
      // The API may start a new result series whenever it copies the scorers again.
      evaluation_name: UNKNOWN,
    };
  });
}

export function checkHolds(
  title: string,
  definitions: Definitions,
  prior: LiveEvalState | null,
  sent: Change,
): Problem[] {
  const attachments = attachmentsOf(prior);
  return knownMembers(definitions).flatMap(([index, { scorer, hold_version: hold }]) => {
    if (hold === null || hold === UNKNOWN || scorer === UNKNOWN || hold === scorer.version) return [];
    const path = ["definitions", index, "hold_version"];
    const running = attachments.get(scorer.slug)?.pin.scorer_version;
    const latest = scorer.version === UNKNOWN ? "a version that is not known yet" : `v${scorer.version}`;
    if (hold !== running) {
      if (scorer.version === UNKNOWN) return [];
      const message = `${title} cannot hold ${scorerTitle(scorer)} on v${hold}.`;
      const choices = running === undefined ? "" : `the running v${running} or `;
      const fix = `No request can name an older version. Hold ${choices}the latest, ${latest}. To go back, restore the old config: it becomes a new version.`;
      return error("hold-unavailable", path, message, fix);
    }
    if (!sent) return [];
    const message = `${title}: this change would move ${scorerTitle(scorer)} from the held v${hold} to ${latest}.`;
    const fix =
      "The API cannot change one attachment without copying the latest version of all. Release the hold, or hold the scorers beside it on their running versions and leave mappings, sampling and attachments as they are.";
    return error("hold-conflict", path, message, fix);
  });
}

/** An attachment whose version nobody can review. */
export function checkVersionsKnown(title: string, definitions: Definitions): Problem[] {
  const message = `${title}: the version that it would run is not known until apply, so nobody can review it.`;
  const fix =
    "Remove depends_on from the scorer's data source or module, or first apply what the scorer depends on (-target).";
  if (definitions === UNKNOWN) return [error("unknown-version", ["definitions"], message, fix)];
  return definitions.flatMap((it, index) =>
    it === UNKNOWN ||
    it.scorer === UNKNOWN ||
    it.scorer.config_hash === UNKNOWN ||
    it.hold_version === UNKNOWN
      ? error("unknown-version", ["definitions", index, "scorer"], message, fix)
      : [],
  );
}
