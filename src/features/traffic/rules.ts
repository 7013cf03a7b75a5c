// Reads out of a plan what each live eval runs now and what it would run.
import type { MistralApi } from "../../api/client";
import { filterOf } from "../../model/parsed";
import type { LiveEvalState, Pin } from "../../model/live-eval/declaration";
import { normalText } from "../../model/text";
import { Marked } from "../../engine/plan-json";
import type { ResourceValues } from "../plan/read/resource-values";
import { ABSENT, type JudgeRule, type LiveEvalRules, type Rule } from "../../judging/rules";
import { Configs } from "../plan/configs";
import type { PlannedValues } from "../plan/planning";

function isCountable(side: Marked): boolean {
  const definitions = side.at("definitions");
  if (side.at("selectors").unknown || side.at("running").unknown || definitions.unknownMarks === true)
    return false;
  return !definitions.members.some((definition) => definition.at("sampling").unknown);
}

/** A scorer has no slug until it is created. */
export function judgeId(
  { report }: PlannedValues,
  slug: string | undefined,
  name: string | undefined,
): string {
  return slug ? `${report.workspaces.map(({ id }) => id).join()} ${slug}` : `${report.name} new ${name}`;
}

export function liveEvalRules(stack: PlannedValues, apis: MistralApi[]): Promise<LiveEvalRules[]> {
  const { report, scorers, liveEvals } = stack;
  const configs = new Configs(scorers, apis);
  const forgotten = new Set(
    report.changes.filter(({ actions }) => actions.includes("forget")).map(({ address }) => address),
  );
  const secretScorers = new Set(
    scorers.flatMap(({ sensitive, before, after }) => (sensitive ? [before?.name, after?.name] : [])),
  );

  async function judgeOf(side: Marked, place: number, liveEvalId?: string): Promise<JudgeRule> {
    const { definitions, pins } = side.value as Partial<LiveEvalState>;
    const { scorer, mapping, sampling } = definitions![place]!;
    const pin: Partial<Pin> = pins?.[place] ?? {};
    const mappingKnown = !side.at("definitions", place, "mapping").unknown;
    return {
      id: judgeId(stack, pin.scorer_slug, scorer?.name),
      name: scorer?.name ?? "a scorer known after apply",
      version: pin.scorer_version ?? null,
      config: mappingKnown ? await configs.of(pin, liveEvalId) : null,
      mapping: (mappingKnown && mapping) || {},
      sampling: sampling ?? null,
    };
  }

  async function ruleOf(
    state: LiveEvalState | null,
    unknown: unknown,
    liveEvalId?: string,
  ): Promise<Rule | null> {
    if (!state) return ABSENT;
    const side = new Marked(state, unknown, false);
    if (!isCountable(side)) return null;
    const filters = state.selectors.map(({ filter }) => normalText(filter));
    if (filters.some((filter) => filter && filterOf(filter) instanceof Error)) return null;
    const judges = await Promise.all(state.definitions.map((_, place) => judgeOf(side, place, liveEvalId)));
    return { running: state.running, filters, judges };
  }

  async function rulesOf({
    address,
    before,
    after,
    unknown,
    sensitive,
  }: ResourceValues<LiveEvalState>): Promise<LiveEvalRules> {
    const [now, planned] = await Promise.all([
      ruleOf(before, false, before?.id),
      ruleOf(after, unknown, before?.id),
    ]);
    return {
      stack: report.name,
      address,
      name: (!sensitive && (after ?? before)?.name) || address,
      sensitive: sensitive || (planned?.judges ?? []).some(({ name }) => secretScorers.has(name)),
      allow: after?.allow,
      before: now,
      // Out of the state, it still runs.
      after: forgotten.has(address) ? now : planned,
    };
  }

  return Promise.all(liveEvals.map(rulesOf));
}
