// Edits as a person would make them in Studio: by the API's rules, with no request.
import type { CreatePipeline, UpdatePipeline } from "../model/live-eval/requests";
import type { CreateScorer, EditScorer } from "../model/scorer/requests";
import type { Api } from "./api";
import type { WirePipeline, WireScorer } from "./wire";

/** What the API would refuse, these throw. */
export interface Studio {
  createScorer(body: Omit<CreateScorer, "kind"> & Partial<CreateScorer>): WireScorer;
  editScorer(slug: string, body: EditScorer): WireScorer;
  createLiveEval(body: CreatePipeline): WirePipeline;
  updateLiveEval(id: string, body: UpdatePipeline): WirePipeline;
  deleteLiveEval(id: string): void;
  /** Oldest first, without the built-in ones. */
  scorers(): WireScorer[];
  /** Oldest first. */
  liveEvals(): WirePipeline[];
}

/** Exactly what a client would parse, and no way into the store. */
const overWire = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

export function studioOf({ store, scorers, pipelines, wire }: Api): Studio {
  return {
    createScorer: (body) => overWire(wire.scorer(scorers.create({ kind: "llm_judge", ...body }))),
    editScorer: (slug, body) => overWire(wire.scorer(scorers.edit(slug, body))),
    createLiveEval: (body) => overWire(wire.pipeline(pipelines.create(body))),
    updateLiveEval: (id, body) => overWire(wire.pipeline(pipelines.update(id, body))),
    deleteLiveEval: (id) => pipelines.delete(id),
    scorers: () => overWire([...store.scorers.values()].map((scorer) => wire.scorer(scorer))),
    liveEvals: () => overWire(pipelines.all().map((pipeline) => wire.pipeline(pipeline))),
  };
}
