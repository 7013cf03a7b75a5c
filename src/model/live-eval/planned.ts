// A live eval's state as a plan would leave it. It needs no request, so it comes out the same during apply.
import { orNull, sentFor, unlessSent, withPriorText, type Sent } from "../diff";
import { isKnown, knownMembers, UNKNOWN, type Draft, type Fields } from "../draft";
import { SWITCHED_OFF, type LiveEvalInput, type LiveEvalState } from "./declaration";
import { diffLiveEval, liveEvalForm } from "./diff";
import { planPins } from "./pins";

export interface LiveEvalPlan {
  planned: Fields<LiveEvalState>;
  sent: Sent;
}

/** What the write leaves of the settings that no attribute holds. Each goes with the field that it is part of. */
function unmanagedAfter(entries: string[], sent: Sent): Draft<string[] | null> {
  const after = entries.map((it) =>
    unlessSent(it.startsWith("selectors[") ? sent.selectors : sent.definitions, it),
  );
  return after.includes(UNKNOWN) ? UNKNOWN : orNull(after.filter((it) => typeof it === "string"));
}

export function plannedLiveEval(
  input: Fields<LiveEvalInput>,
  prior: LiveEvalState | null,
  workspace: Draft<string>,
  pausedByCode: boolean,
): LiveEvalPlan {
  const { selectors, definitions, enabled } = input;
  // Left out, `enabled` leaves a pause made in Studio alone. Removing `enabled = false` resumes, as a revert must.
  const running = enabled ?? (!prior || pausedByCode || prior.running);
  const keptOff = knownMembers(definitions).flatMap(([, { scorer }]) =>
    scorer !== UNKNOWN && scorer.version === SWITCHED_OFF ? scorer.slug : [],
  );
  const wanted: Fields<LiveEvalState> = {
    ...input,
    selectors:
      selectors === UNKNOWN
        ? UNKNOWN
        : selectors.map((it) => (it === UNKNOWN ? it : { ...it, source_kind: it.source_kind ?? "span" })),
    id: prior?.id ?? UNKNOWN,
    slug: UNKNOWN,
    workspace_id: prior ? prior.workspace_id : workspace,
    running,
    pins: planPins(definitions, prior),
    switched_off:
      unlessSent(running || undefined, prior?.switched_off) ??
      orNull(prior?.switched_off?.filter((slug) => keptOff.includes(slug))),
    unmanaged: null,
  };
  const sent = sentFor(diffLiveEval(prior, wanted));
  // A scorer of which nothing is known may turn out to be one that is attached already.
  const named = knownMembers(definitions).filter(
    ([, { scorer }]) => scorer !== UNKNOWN && (isKnown(scorer.slug) || isKnown(scorer.config_hash)),
  );
  if (prior && (definitions === UNKNOWN || named.length < definitions.length)) sent.definitions = UNKNOWN;

  const planned: Fields<LiveEvalState> = {
    ...wanted,
    // The API may give a renamed live eval a new slug.
    slug: prior && !sent.name ? prior.slug : UNKNOWN,
    pins: planPins(definitions, prior, sent.definitions),
    unmanaged: unmanagedAfter(prior?.unmanaged ?? [], sent),
  };
  return { planned: withPriorText(liveEvalForm, planned, prior), sent };
}
