// Reads what an export needs. One object of a shape that we do not know must not keep the others from it.
import * as z from "zod";
import { scorerPath, type MistralApi } from "../../api/client";
import type { Identity, LeftOut, Snapshot } from "./model";
import { pathText, type Path } from "../../model/problem";
import { pipelineResponse, scorerResponse, type PipelineRow } from "../../model/responses";
import { runningJudges } from "../../model/live-eval/running";
import { isNotFound } from "../../api/http/errors";

export async function readWorkspace(
  api: MistralApi,
  isAskedFor: (name: string) => boolean,
  onProgress: (text: string) => void,
): Promise<Snapshot> {
  const unreadable: LeftOut[] = [];
  function parsed<T>(schema: z.ZodType<T>, reply: unknown, identity: Identity): T[] {
    const { data, error } = schema.safeParse(reply);
    const field = pathText((error?.issues[0]?.path ?? []) as Path);
    if (error) unreadable.push({ ...identity, why: `evalform does not know the form of its ${field}.` });
    return data ? [data] : [];
  }

  // Live evals come first, so that no scorer is read at an older version than one of them runs.
  const pipelines = await api.liveEvals();
  const [summaries, models, whoami] = await Promise.all([
    api.scorers(),
    api.models().catch(() => null),
    api.whoami().catch(() => null),
  ]);
  const liveEvalIdentity = ({ id, name }: PipelineRow): Identity => ({ kind: "Live eval", name, id });
  const liveEvals = pipelines
    .filter(({ name }) => isAskedFor(name))
    .flatMap((pipeline) => parsed(pipelineResponse, pipeline, liveEvalIdentity(pipeline)));

  const names = new Map(summaries.map(({ slug, name }) => [slug, name]));
  const scorerIdentity = (slug: string): Identity => ({
    kind: "Scorer",
    name: names.get(slug) ?? slug,
    id: slug,
  });
  const managed = new Set(
    summaries.filter(({ name, is_ootb }) => !is_ootb && isAskedFor(name)).map(({ slug }) => slug),
  );
  const slugs = new Set([
    ...managed,
    ...liveEvals.flatMap(runningJudges).map(({ scorerSlug }) => scorerSlug),
  ]);
  let done = 0;
  const reads = [...slugs].map(async (slug) => {
    try {
      const reply = await api.transport.send({
        method: "GET",
        path: scorerPath(slug),
        reply: z.looseObject({ slug: z.string() }),
      });
      onProgress(`Read ${++done} of ${slugs.size} scorers`);
      return parsed(scorerResponse, reply, scorerIdentity(slug));
    } catch (error) {
      if (!isNotFound(error)) throw error;
      unreadable.push({ ...scorerIdentity(slug), why: "The API names it, but does not find it." });
      return [];
    }
  });
  const scorers = (await Promise.all(reads)).flat();

  return {
    scorers: scorers.filter(({ slug }) => managed.has(slug)),
    otherScorers: scorers.filter(({ slug }) => !managed.has(slug)),
    liveEvals,
    workspace: whoami?.workspace ?? null,
    models,
    unreadable,
    everything: [...[...names.keys()].map(scorerIdentity), ...pipelines.map(liveEvalIdentity)],
  };
}
