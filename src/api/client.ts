// The routes for scorers, live evals, identity and models.
import * as z from "zod";
import type { CreatePipeline, UpdatePipeline } from "../model/live-eval/requests";
import {
  modelResponse,
  pipelineResponse,
  pipelineRowResponse,
  scorerResponse,
  scorerSummaryResponse,
  whoamiResponse,
  type Model,
  type Pipeline,
  type PipelineRow,
  type Scorer,
  type ScorerSummary,
  type Whoami,
} from "../model/responses";
import type { CreateScorer, EditScorer } from "../model/scorer/requests";
import type { Guard, Transport } from "./http/transport";
import { allPages, PAGE_SIZE, pageOf, type Page } from "./paging";

export const OBSERVABILITY = "/v1/observability";
const SCORERS = `${OBSERVABILITY}/scorers`;
const PIPELINES = `${OBSERVABILITY}/pipelines`;

const scorerPage = z.object({ scorers: pageOf(scorerSummaryResponse) }).transform((body) => body.scorers);
const pipelinePage = z.object({ pipelines: pageOf(pipelineRowResponse) }).transform((body) => body.pipelines);
const modelList = z.object({ data: z.array(modelResponse) }).transform((body) => body.data);

export const scorerPath = (slug: string): string => `${SCORERS}/${encodeURIComponent(slug)}`;
const pipelinePath = (id: string): string => `${PIPELINES}/${encodeURIComponent(id)}`;

/** Each write takes a guard, so that none can be sent without looking first. */
export class MistralApi {
  constructor(readonly transport: Transport) {}

  // A plan can go on without these two, so they do not keep it waiting.
  whoami(): Promise<Whoami> {
    // This route takes a service account's key in that header alone.
    return this.transport.send({
      method: "GET",
      path: "/v1/whoami",
      reply: whoamiResponse,
      retries: 1,
      keyHeader: "x-api-key",
    });
  }

  models(): Promise<Model[]> {
    return this.transport.send({ method: "GET", path: "/v1/models", reply: modelList, retries: 1 });
  }

  scorer(slug: string): Promise<Scorer> {
    return this.transport.send({ method: "GET", path: scorerPath(slug), reply: scorerResponse });
  }

  scorerPage(page: number, q?: string): Promise<Page<ScorerSummary>> {
    const query = { q, page, page_size: PAGE_SIZE };
    return this.transport.send({ method: "GET", path: SCORERS, query, reply: scorerPage });
  }

  scorers(q?: string): Promise<ScorerSummary[]> {
    return allPages((page) => this.scorerPage(page, q));
  }

  createScorer(body: CreateScorer, guard: Guard<Scorer>): Promise<Scorer> {
    return this.transport.send({
      method: "POST",
      path: SCORERS,
      body,
      guard,
      once: true,
      reply: scorerResponse,
    });
  }

  editScorer(slug: string, body: EditScorer, guard: Guard<Scorer>): Promise<Scorer> {
    return this.transport.send({
      method: "PATCH",
      path: scorerPath(slug),
      body,
      guard,
      reply: scorerResponse,
    });
  }

  liveEval(id: string): Promise<Pipeline> {
    return this.transport.send({ method: "GET", path: pipelinePath(id), reply: pipelineResponse });
  }

  liveEvalPage(page: number, q?: string): Promise<Page<PipelineRow>> {
    const query = { q, page, page_size: PAGE_SIZE };
    return this.transport.send({ method: "GET", path: PIPELINES, query, reply: pipelinePage });
  }

  liveEvals(q?: string): Promise<PipelineRow[]> {
    return allPages((page) => this.liveEvalPage(page, q));
  }

  createLiveEval(body: CreatePipeline, guard: Guard<Pipeline>): Promise<Pipeline> {
    return this.transport.send({
      method: "POST",
      path: PIPELINES,
      body,
      guard,
      once: true,
      reply: pipelineResponse,
    });
  }

  updateLiveEval(id: string, body: UpdatePipeline, guard: Guard<Pipeline>): Promise<Pipeline> {
    return this.transport.send({
      method: "PUT",
      path: pipelinePath(id),
      body,
      guard,
      reply: pipelineResponse,
    });
  }

  deleteLiveEval(id: string, guard: Guard<null>): Promise<null> {
    return this.transport.send({ method: "DELETE", path: pipelinePath(id), guard, reply: z.null() });
  }
}
