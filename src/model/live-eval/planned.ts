// A live eval's state as a plan would leave it. It needs no request, so it comes out the same during apply.
import { sentFor, unlessSent, withPriorText, type Sent } from "../diff";
import { isKnown, knownMembers, UNKNOWN, type Draft, type Fields } from "../draft";
import type { LiveEvalInput, LiveEvalState } from "./declaration";
import { diffLiveEval, liveEvalForm } from "./diff";
import { planPins } from "./pins";

export interface LiveEvalPlan {
  planned: Fields<LiveEvalState>;
  sent: Sent;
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
    switched_off: unlessSent(running || undefined, prior?.switched_off),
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
    unmanaged: unlessSent(sent.definitions, prior?.unmanaged),
  };
  return { planned: withPriorText(liveEvalForm, planned, prior), sent };
}
