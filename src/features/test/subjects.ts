// The judges of a plan, each as it is deployed and as the plan would leave it.
import { group } from "d3-array";
import type { MistralApi } from "../../api/client";
import type { JudgeRule, LiveEvalRules } from "../../judging/rules";
import type { Mapping } from "../../model/live-eval/requests";
import type { ScorerState } from "../../model/scorer/declaration";
import { cleanConfig, configHash } from "../../model/scorer/hash";
import type { ScorerConfig } from "../../model/scorer/requests";
import type { PlannedValues } from "../plan/planning";
import { judgeId, liveEvalRules } from "../traffic/rules";

export interface Release {
  version: number | null;
  /** Null while it is not known. */
  config: ScorerConfig | null;
}

export interface Side extends Release {
  mappings: Mapping[];
}

export interface Subject {
  /** The scorer's name, which may be sensitive. */
  name: string;
  /** What to show in its place. */
  title: string;
  stack: PlannedValues;
  /** Whether its prompt, labels and reasons must stay unseen. */
  sensitive: boolean;
  changed: boolean;
  deployed: Side | null;
  proposed: Side;
}

/** A scorer that the code declares, or reads through a data source. */
export interface Declared {
  id: string;
  name: string;
  title: string;
  stack: PlannedValues;
  sensitive: boolean;
  /** False for a data source. */
  owned: boolean;
  before: Release | null;
  after: Release;
}

/** One live eval's use of a scorer that it still has, or has anew, after the plan. */
interface Attachment {
  stack: PlannedValues;
  liveEval: LiveEvalRules;
  before?: JudgeRule;
  after?: JudgeRule;
}

const DATA_SOURCE = /^(module\..*\.)?data\.evalform_scorer\./;

const hashOf = ({ config }: Release): string | null => config && configHash(config);

/** Two copies that cannot be read are the same if they have the same version. */
function differ(a: Release, b: Release): boolean {
  return hashOf(a) !== hashOf(b) || (!a.config && a.version !== b.version);
}

function releaseOf(state: ScorerState): Release {
  return { version: state.version ?? null, config: state.config_hash ? cleanConfig(state) : null };
}

/** By judge id. Where one stack declares a scorer that another reads, the declaration counts. */
export function declaredScorers(stacks: PlannedValues[]): Map<string, Declared> {
  const all = new Map<string, Declared>();
  for (const stack of stacks) {
    for (const { address, before, after, sensitive, sensitiveName } of stack.scorers) {
      if (!after) continue;
      const id = judgeId(stack, after.slug, after.ref?.name ?? after.name);
      const name = after.name ?? address;
      const title = sensitiveName ? address : name;
      const owned = !DATA_SOURCE.test(address);
      const one = {
        id,
        name,
        title,
        stack,
        owned,
        before: before && releaseOf(before),
        after: releaseOf(after),
      };
      const other = all.get(id);
      const kept = other?.owned ? other : one;
      all.set(id, { ...kept, sensitive: sensitive || other?.sensitive === true });
    }
  }
  return all;
}

function attachmentsOf(stack: PlannedValues, liveEval: LiveEvalRules): Attachment[] {
  const [before, after] = [liveEval.before?.judges ?? [], liveEval.after?.judges];
  // Where the planned side is not known, the live eval is taken to keep its judges.
  if (!after) return before.map((judge) => ({ stack, liveEval, before: judge }));
  return after.map((judge) => ({
    stack,
    liveEval,
    after: judge,
    before: before.find(({ id }) => id === judge.id),
  }));
}

/**
 * The mappings of both sides, in the same order, those of new attachments last. A variable that the plan maps anew
 * is read only through the live evals that change it, or another live eval's source would hide the change.
 */
function mappingsOf(attachments: Attachment[]): { before: Mapping[]; after: Mapping[]; remapped: boolean } {
  const pairs = attachments
    .toSorted((a, b) => Number(!a.before) - Number(!b.before))
    .map(({ before, after }) => ({ before: (before ?? after)!.mapping, after: (after ?? before)!.mapping }));
  const changesIn = ({ before, after }: (typeof pairs)[number]): string[] =>
    Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
  const changed = new Set(pairs.flatMap(changesIn));
  const on = (side: "before" | "after"): Mapping[] =>
    pairs.map((pair) =>
      Object.fromEntries(
        Object.entries(pair[side]).filter(([name]) => !changed.has(name) || changesIn(pair).includes(name)),
      ),
    );
  return { before: on("before"), after: on("after"), remapped: changed.size > 0 };
}

/**
 * A new version of our own scorer is held against the latest one. The copy that a live eval runs may be another, so
 * there is also a subject for each other way in which the plan moves one.
 */
function subjectsOfScorer(scorer: Declared | undefined, attachments: Attachment[]): Subject[] {
  const { stack, name, title } = scorer ?? namesFrom(attachments[0]!);
  const sensitive = scorer?.sensitive === true || attachments.some(({ liveEval }) => liveEval.sensitive);
  const subject = (before: Release | null, after: Release, among: Attachment[]): Subject => {
    const mappings = mappingsOf(among);
    return {
      name,
      title,
      stack,
      sensitive,
      changed: !before || differ(before, after) || mappings.remapped,
      deployed: before && { version: before.version, config: before.config, mappings: mappings.before },
      proposed: { version: after.version, config: after.config, mappings: mappings.after },
    };
  };
  const planned = ({ before, after }: Attachment): Release => after ?? scorer?.after ?? before!;
  const running = attachments.filter(({ before }) => before);
  const moves = [...group(running, (it) => `${hashOf(it.before!)} ${hashOf(planned(it))}`).values()].map(
    (among) => subject(among[0]!.before!, planned(among[0]!), among),
  );
  const changes = moves.filter(({ changed }) => changed);
  if (scorer && (!scorer.before || differ(scorer.before, scorer.after))) {
    const { before, after } = scorer;
    const isCovered = ({ deployed, proposed }: Subject): boolean =>
      before !== null && !differ(deployed!, before) && !(proposed.config && differ(proposed, after));
    return [subject(before, after, attachments), ...changes.filter((move) => !isCovered(move))];
  }
  if (changes.length > 0) return changes;
  const [first] = attachments;
  // A referenced scorer that runs nowhere yet has no baseline.
  if (first && running.length === 0 && !scorer?.owned) return [subject(null, planned(first), attachments)];
  const current = scorer?.owned || !first ? scorer!.after : running[0]!.before!;
  return [subject(current, current, attachments)];
}

/** For a scorer whose ref comes from another state. */
function namesFrom({
  stack,
  liveEval,
  before,
  after,
}: Attachment): Pick<Subject, "stack" | "name" | "title"> {
  const { name } = (after ?? before)!;
  return { stack, name, title: liveEval.sensitive ? `A scorer of ${liveEval.address}` : name };
}

export async function subjectsOf(
  stacks: PlannedValues[],
  apisOf: (stack: PlannedValues) => MistralApi[],
): Promise<Subject[]> {
  const declared = declaredScorers(stacks);
  const attachments = await Promise.all(
    stacks.map(async (stack) =>
      (await liveEvalRules(stack, apisOf(stack))).flatMap((liveEval) => attachmentsOf(stack, liveEval)),
    ),
  );
  const byId = group(attachments.flat(), ({ before, after }) => (after ?? before)!.id);
  return [...new Set([...declared.keys(), ...byId.keys()])].flatMap((id) =>
    subjectsOfScorer(declared.get(id), byId.get(id) ?? []),
  );
}
