// Gathers the status: what runs, which spans it should have scored, and what it did score.
import { group } from "d3-array";
import type { MistralApi } from "../../api/client";
import { Results } from "../../api/results";
import type { StoredObject } from "../../engine/state-file";
import { FilterError } from "../../languages/filter";
import type { Pipeline, Scorer } from "../../model/responses";
import { compareText, quoted } from "../../model/text";
import { compareJudges, pairJudges, readPairs, type Side } from "./compare";
import { NameTracer } from "./earlier-names";
import { judgeStatus, ownResults, type Scene } from "./judge";
import { choose, chooseOne, liveEvalOf, type Attachment, type LiveEval } from "./live-evals";
import { missingOf, withoutSensitive } from "./managed";
import { Notes } from "./notes";
import { deletedText, number } from "./render/words";
import type { Comparison, LiveEvalStatus, StatusReport } from "./result";
import { SeenSpans, weightOf, type SeenSpan } from "./seen-spans";
import { timingOf } from "./timing";

export interface StatusQuery {
  /** Parts of names. None means all. */
  names: string[];
  stored?: StoredObject[];
  /** Whether `names` are two live evals to compare. */
  compare?: boolean;
  seconds: number;
  withExamples?: boolean;
  onProgress?(text: string): void;
}

interface Read {
  status: LiveEvalStatus;
  sides: Side[];
}

function selectedBy(liveEval: Pipeline, seen: SeenSpans | null, notes?: Notes): SeenSpan[] | null {
  try {
    return seen && seen.selectedBy(liveEval);
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    notes?.add(`The filter of ${quoted(liveEval.name)} cannot be run here: ${error.message}`);
    return null;
  }
}

function selectionOf(seen: SeenSpans | null): (judge: Attachment, spanIds: string[]) => boolean[] {
  const byId = group(seen?.spans ?? [], ({ id }) => id);
  const sets = new Map<SeenSpan[], Set<SeenSpan>>();
  return ({ liveEval }, spanIds) => {
    const selected = selectedBy(liveEval, seen);
    if (!selected) return [];
    if (!sets.has(selected)) sets.set(selected, new Set(selected));
    return spanIds.flatMap((id) => byId.get(id) ?? []).map((span) => sets.get(selected)!.has(span));
  };
}

async function readLiveEval(pipeline: Pipeline, judges: Attachment[], scene: Scene): Promise<Read> {
  const selected = selectedBy(pipeline, scene.seen, scene.notes);
  const sides = await Promise.all(
    judges.map(async (judge) => ({
      status: await judgeStatus(judge, selected, scene),
      results: ownResults(judge, scene),
    })),
  );
  sides.sort((a, b) => compareText(a.status.name, b.status.name));
  const status = {
    id: pipeline.id,
    name: pipeline.name,
    enabled: pipeline.enabled,
    filters: pipeline.selectors.map(({ filter }) => filter?.trim() ?? ""),
    updated_at: pipeline.updated_at ?? null,
    selected: selected && Math.round(weightOf(selected)),
    judges: sides.map(({ status }) => status),
  };
  return { status, sides };
}

async function readComparison(a: Read, b: Read, notes: Notes): Promise<Comparison> {
  const { pairs, unpaired } = pairJudges(a.sides, b.sides);
  const judges = pairs.map(async ([one, other]) => {
    const known = one.status.scores && other.status.scores;
    return compareJudges(one, other, known && (await notes.orNull("Single results", readPairs(one, other))));
  });
  return {
    a: a.status.name,
    b: b.status.name,
    judges: await Promise.all(judges),
    unpaired: unpaired.map(({ status }) => status.name),
  };
}

function chooseTwo(all: LiveEval[], names: string[]): LiveEval[] {
  const two = names.map((name) => chooseOne(all, name));
  if (two[0] === two[1]) throw new Error(`Both names mean ${quoted(two[0]!.row.name)}. Name two live evals.`);
  return two;
}

export async function readStatus(api: MistralApi, query: StatusQuery): Promise<StatusReport> {
  const { names, stored, compare, seconds, withExamples = false } = query;
  if (compare && names.length !== 2) throw new Error("--compare takes the names of two live evals.");
  const notes = new Notes();
  const askedAt = Date.now();
  const [rows, whoami, summaries] = await Promise.all([
    api.liveEvals(),
    notes.orNull("The workspace's name", api.whoami()),
    names.length > 0 && !compare ? notes.orNull("The scorers' names", api.scorers()) : null,
  ]);
  const now = Date.now() + 1;
  const all = rows.map((row) => liveEvalOf(row, now));
  const ids = new Set(stored?.map(({ id }) => id));
  const own = stored ? all.filter(({ row }) => ids.has(row.id)) : all;
  const deleted = stored && missingOf(stored, { rows, workspaceId: whoami?.workspace?.id, names }, notes);
  for (const address of deleted ?? []) notes.add(deletedText(address));
  const chosen = compare ? chooseTwo(own, names) : choose(own, summaries ?? [], names);
  const left_out = chosen.flatMap(({ row, pipeline }) => (pipeline ? [] : row.name));
  for (const name of left_out) notes.add(`${quoted(name)} is left out: evalform does not know its form.`);

  const seen = chosen.length > 0 ? await notes.orNull("Spans", SeenSpans.read(api.transport, seconds)) : null;
  const spans = seen && { read: seen.spans.length, total: seen.total };
  if (spans && spans.read < spans.total)
    notes.add(
      `Selected spans and coverage are estimates, from ${number(spans.read)} of ${number(spans.total)} spans.`,
    );

  const results = new Results(api.transport, now - seconds * 1000, now);
  const granularity = seconds <= 3600 ? "minute" : seconds <= 86_400 ? "hour" : "day";
  const timing = timingOf(whoami, askedAt);
  const judges = all.flatMap((one) => one.judges);
  const tracer = new NameTracer({ results, judges, settleMs: timing.settleMs, selects: selectionOf(seen) });
  const scorers = new Map<string, Promise<Scorer | null>>();
  const scorer = (slug: string): Promise<Scorer | null> =>
    scorers.get(slug) ?? scorers.set(slug, notes.orNull("A scorer", api.scorer(slug))).get(slug)!;
  const scene: Scene = { results, granularity, timing, seen, tracer, notes, withExamples, scorer };
  let done = 0;
  const read = await Promise.all(
    chosen.flatMap(({ pipeline, judges }) =>
      pipeline
        ? readLiveEval(pipeline, judges, scene).finally(() =>
            query.onProgress?.(`Reading scores: ${++done} of ${chosen.length} live evals`),
          )
        : [],
    ),
  );
  const comparison = compare && read.length === 2 && (await readComparison(read[0]!, read[1]!, notes));
  const report: StatusReport = {
    workspace: whoami?.workspace?.name ?? null,
    from: new Date(results.from).toISOString(),
    to: new Date(results.to).toISOString(),
    granularity,
    spans,
    live_evals: read.map(({ status }) => status),
    left_out,
    ...(deleted && { deleted }),
    ...(comparison && { comparison }),
    notes: notes.all,
  };
  return stored ? withoutSensitive(report, stored) : report;
}
