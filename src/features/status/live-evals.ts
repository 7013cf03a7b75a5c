// The workspace's live evals with the times of their changes, and those that the user's names mean.
import * as z from "zod";
import { runningJudges, type RunningJudge } from "../../model/live-eval/running";
import {
  knownConfigs,
  pipelineResponse,
  type Pipeline,
  type PipelineRow,
  type ScorerSummary,
} from "../../model/responses";
import { foldedName, nameMatcher } from "../../model/names";
import { compareText, quoted } from "../../model/text";

/** Times are in milliseconds. */
export interface Attachment extends RunningJudge {
  liveEval: Pipeline;
  /** When the live eval was made, and last changed. */
  createdAt: number;
  changedAt: number;
  /** When this result name began, and when its scorer was last copied. */
  namedAt: number;
  copiedAt: number;
}

export interface LiveEval {
  row: PipelineRow;
  /** Null for one of a form that we do not know. */
  pipeline: Pipeline | null;
  judges: Attachment[];
}

const time = z.string().transform(Date.parse).pipe(z.number()).optional().catch(undefined);
const stamps = z.object({ created_at: time, updated_at: time });
const dated = stamps.extend({ pipeline_configs: z.array(stamps.extend({ slug: z.unknown().optional() })) });

export function liveEvalOf(row: PipelineRow, now: number): LiveEval {
  const pipeline = pipelineResponse.safeParse(row).data;
  if (!pipeline || knownConfigs.safeParse(row.pipeline_configs).error)
    return { row, pipeline: null, judges: [] };
  const { created_at: createdAt = 0, updated_at, pipeline_configs } = dated.parse(row);
  const judges = runningJudges(pipeline).map((judge) => {
    const config = pipeline_configs.find(({ slug }) => `judge:${slug}` === judge.evaluationName);
    // With no date, only a first version can be credited with anything.
    const changedAt = updated_at ?? (judge.scorerVersion === 1 ? createdAt : now);
    const [namedAt, copiedAt] = [config?.created_at ?? createdAt, config?.updated_at ?? changedAt];
    return { ...judge, liveEval: pipeline, createdAt, changedAt, namedAt, copiedAt };
  });
  return { row, pipeline, judges };
}

const holds = (name: string, part: string): boolean => nameMatcher([part])(name);

/** Whole live evals by their own names, and single judges by their scorers' names. No parts mean all. */
export function choose(all: LiveEval[], scorers: ScorerSummary[], parts: string[]): LiveEval[] {
  const scorerNames = new Map(scorers.map(({ slug, name }) => [slug, name]));
  const isJudge = ({ scorerSlug }: Attachment, part: string): boolean =>
    scorerSlug === part || holds(scorerNames.get(scorerSlug) ?? scorerSlug, part);
  const isWhole = ({ row }: LiveEval, part: string): boolean => row.id === part || holds(row.name, part);
  for (const part of parts) {
    if (!all.some((one) => isWhole(one, part) || one.judges.some((judge) => isJudge(judge, part))))
      throw new Error(`No live eval has ${quoted(part)} in its name, or in that of a scorer that it runs.`);
  }
  return all
    .flatMap((one) => {
      if (parts.length === 0 || parts.some((part) => isWhole(one, part))) return one;
      const judges = one.judges.filter((judge) => parts.some((part) => isJudge(judge, part)));
      return judges.length > 0 ? { ...one, judges } : [];
    })
    .sort((a, b) => compareText(a.row.name, b.row.name));
}

/** A whole name wins, since a canary's name often holds production's. */
export function chooseOne(all: LiveEval[], part: string): LiveEval {
  const found = [
    all.filter(({ row }) => row.id === part || row.name === part),
    all.filter(({ row }) => foldedName(row.name) === foldedName(part)),
    all.filter(({ row }) => holds(row.name, part)),
  ].find(({ length }) => length > 0);
  if (!found) throw new Error(`No live eval has ${quoted(part)} in its name.`);
  if (found.length === 1) return found[0]!;
  const names = found.map(({ row }) => quoted(row.name)).sort(compareText);
  throw new Error(
    `${found.length} live evals fit ${quoted(part)}, such as ${names[0]} and ${names[1]}. Give a whole name.`,
  );
}
