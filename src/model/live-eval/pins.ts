// Which version each attachment runs after apply, and what stands in the way of that.
import type { Sent } from "../diff";
import { knownMembers, UNKNOWN, type Draft, type Fields } from "../draft";
import { error, type Problem } from "../problem";
import { scorerTitle } from "./checks";
import type { DefinitionState, LiveEvalState, Pin } from "./declaration";
import { quote, say, type Words } from "../words";

type Definitions = Draft<DefinitionState[]>;

/** A definition, and the copy that runs for it. */
export interface Attached {
  definition: DefinitionState;
  pin: Pin;
}

/** By scorer slug. Of a scorer that is attached twice, the first. */
export function attachedIn(state: LiveEvalState | null): Map<Draft<string>, Attached> {
  const attached = new Map<Draft<string>, Attached>();
  state?.pins.forEach((pin, index) => {
    if (!attached.has(pin.scorer_slug))
      attached.set(pin.scorer_slug, { pin, definition: state.definitions[index]! });
  });
  return attached;
}

/** A hold outlives a move to a later version with the same config. Reading drops it after any other move. */
export function runsHeld({ definition, pin }: Attached, hold: number): boolean {
  return hold === pin.scorer_version || hold === definition.hold_version;
}

function isSatisfied({ scorer, hold_version: hold }: Fields<DefinitionState>, running: Attached): boolean {
  if (hold === null) return scorer !== UNKNOWN && scorer.config_hash === running.pin.config_hash;
  return hold !== UNKNOWN && runsHeld(running, hold);
}

/** `sent` says whether `definitions` goes to the API. Left out, each pin is what its own definition asks for. */
export function planPins(
  definitions: Definitions,
  prior: LiveEvalState | null,
  sent?: Sent[string],
): Draft<Pin[]> {
  if (definitions === UNKNOWN) return UNKNOWN;
  const attached = attachedIn(prior);
  return definitions.map((definition): Draft<Pin> => {
    if (definition === UNKNOWN || definition.scorer === UNKNOWN) return UNKNOWN;
    const { scorer, hold_version: hold } = definition;
    const running = attached.get(scorer.slug);
    if (running && !sent && isSatisfied(definition, running)) return running.pin;
    // While it is open whether they are sent, only what is the same either way can be promised.
    const open = sent === UNKNOWN || (!sent && hold === UNKNOWN);
    const promise = <T>(latest: T, now?: T): T | typeof UNKNOWN =>
      !open || latest === now ? latest : UNKNOWN;
    return {
      scorer_slug: scorer.slug,
      scorer_version: promise(scorer.version, running?.pin.scorer_version),
      config_hash: promise(scorer.config_hash, running?.pin.config_hash),
      // The API may start a new result series whenever it copies the scorers again.
      evaluation_name: UNKNOWN,
    };
  });
}

export function checkHolds(
  title: Words,
  definitions: Definitions,
  prior: LiveEvalState | null,
  sent: boolean,
): Problem[] {
  const attached = attachedIn(prior);
  return knownMembers(definitions).flatMap(([index, { scorer, hold_version: hold }]) => {
    if (hold === null || hold === UNKNOWN || scorer === UNKNOWN || hold === scorer.version) return [];
    const path = ["definitions", index, "hold_version"];
    const running = attached.get(scorer.slug);
    const latest =
      scorer.version === UNKNOWN ? say`a version that is not known yet` : say`v${scorer.version}`;
    if (!running || !runsHeld(running, hold)) {
      if (scorer.version === UNKNOWN) return [];
      const message = say`${title} cannot hold ${scorerTitle(scorer, index)} on ${quote(`v${hold}`, "that version", path)}.`;
      const older = running && running.pin.scorer_version !== scorer.version;
      const choices = older ? say`the running v${running.pin.scorer_version} or ` : say``;
      const fix = say`No request can name an older version. Hold ${choices}the latest, ${latest}. To go back, restore the old config: it becomes a new version.`;
      return error("hold-unavailable", path, message, fix);
    }
    if (!sent || scorer.config_hash === running.pin.config_hash) return [];
    const message = say`${title}: this change would move ${scorerTitle(scorer, index)} from the held v${hold} to ${latest}.`;
    const fix =
      "The API cannot change one attachment without copying the latest version of all. Release the hold, or hold the scorers beside it on their running versions and leave mappings, sampling and attachments as they are.";
    return error("hold-conflict", path, message, fix);
  });
}

/** An attachment whose version nobody can review. */
export function checkVersionsKnown(title: Words, definitions: Definitions): Problem[] {
  const message = say`${title}: the version that it would run is not known until apply, so nobody can review it.`;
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
