// For a scorer's user: what differs between the copy that runs and the version that a re-pin brings.
import type { MistralApi } from "../../../api/client";
import { Marked } from "../../../engine/plan-json";
import { versionMoves, type Difference } from "../../../model/diff";
import type { Fields } from "../../../model/draft";
import type { LiveEvalState, Pin } from "../../../model/live-eval/declaration";
import { diffLiveEval } from "../../../model/live-eval/diff";
import { diffConfigs } from "../../../model/scorer/diff";
import { Configs } from "../configs";
import type { StackPlan } from "../plan-stack";
import { valuesOf, type StackValues } from "../read/resource-values";
import type { Change, FieldChange, RepinDiff } from "../report";
import type { IsSensitive } from "./sensitive";

/** All the live evals that go the same way. */
interface Move extends Pick<RepinDiff, "scorer" | "before" | "after" | "liveEvals"> {
  from: Pin;
  to: Partial<Pin>;
  /** The id of a live eval that holds the running copy. */
  holder: string;
}

function keyOf(workspace: string | null | undefined, from: Partial<Pin>, to: Partial<Pin>): string {
  return [workspace, from.scorer_slug, from.scorer_version, from.config_hash, to.config_hash].join();
}

/** Without those that a scorer's own change in this stack shows already. */
function movesIn({ scorers, liveEvals }: StackValues, changes: Change[]): Move[] {
  const shown = new Set(
    scorers.map(({ before, after }) => {
      const from = { ...before, scorer_slug: before?.slug, scorer_version: before?.version };
      return before?.config_hash !== after?.config_hash && keyOf(before?.workspace_id, from, { ...after });
    }),
  );
  const repinned = new Map(changes.filter(({ repins }) => repins.length > 0).map((it) => [it.address, it]));
  const moves = new Map<string, Move>();
  for (const { address, before, after, unknown } of liveEvals) {
    const change = repinned.get(address);
    if (!change || !before || !after) continue;
    const planned = new Marked(after, unknown, false).draft as Fields<LiveEvalState>;
    // The very differences that the report's re-pins were read from, so in their order.
    versionMoves(diffLiveEval(before, planned)).forEach((it, at) => {
      const [from, place] = [before.pins[it.before.attachment!]!, it.after.attachment!];
      // While the pin is open, the ref says where it would go.
      const config_hash = after.pins?.[place]?.config_hash ?? after.definitions[place]!.scorer.config_hash;
      const to = { scorer_slug: from.scorer_slug, config_hash };
      const key = keyOf(change.workspace?.id, from, to);
      if (shown.has(key)) return;
      if (!moves.has(key))
        moves.set(key, { ...change.repins[at]!, liveEvals: [], from, to, holder: before.id });
      moves.get(key)!.liveEvals.push({ address, name: change.name });
    });
  }
  return [...moves.values()];
}

function fieldOf({ fact, before, after }: Difference): FieldChange {
  return { field: fact.label, before: before?.text ?? null, after: after?.text ?? null };
}

async function compare(
  { from, to, holder, ...move }: Move,
  configs: Configs,
  hidden: boolean,
): Promise<RepinDiff> {
  const empty = { ...move, fields: [], prompt: null };
  if (hidden) return { ...empty, outcome: "sensitive" };
  if (from.config_hash === to.config_hash) return { ...empty, outcome: "compared" };
  const [running, next] = await Promise.all([configs.of(from, holder), configs.of(to)]);
  if (!running || !next) return { ...empty, outcome: "unknown" };
  const differences = diffConfigs(running, next);
  const [prompt] = differences.filter(({ fact }) => fact.kind === "prompt").map(fieldOf);
  return {
    ...move,
    outcome: "compared",
    fields: differences.filter(({ fact }) => fact.kind === "setting").map(fieldOf),
    prompt: prompt ? { before: prompt.before ?? "", after: prompt.after ?? "" } : null,
  };
}

/** Each running copy is read once, however many live evals run it. */
export async function addRepinDiffs(
  { json, report }: StackPlan,
  apis: MistralApi[],
  sensitive: () => Promise<IsSensitive>,
): Promise<void> {
  const values = valuesOf(json ?? {});
  const moves = movesIn(values, report.changes);
  if (moves.length === 0) return;
  const [configs, isSensitive] = [new Configs(values.scorers, apis), await sensitive()];
  report.repinDiffs = await Promise.all(
    moves.map((it) => compare(it, configs, isSensitive(it.from.scorer_slug))),
  );
}
