// The scores that one judge of a live eval has given.
import * as z from "zod";
import type { Transport } from "./http/transport";
import { OBSERVABILITY } from "./client";

const EVALUATIONS = `${OBSERVABILITY}/spans/evaluations`;
export const MAX_GROUPS = 10_000;

const evaluation = z.object({
  trace_id: z.string(),
  span_id: z.string(),
  conversation_id: z.string(),
  timestamp: z.iso.datetime({ offset: true, local: true }),
  score_value: z.number(),
  score_label: z.string(),
  explanation: z.string(),
});

const group = z.object({
  metric_value: z.number().nullish(),
  time_bucket: z.iso.datetime({ offset: true, local: true }).nullish(),
  dimensions: z
    .object({ score_label: z.string().nullish(), score_value: z.coerce.number().nullish() })
    .nullish(),
});

const feed = z.object({ span_evaluations: z.object({ results: z.array(evaluation).nullish() }) });
const groups = z.object({ data: z.array(group) });

export type Evaluation = z.infer<typeof evaluation>;
export type Group = z.infer<typeof group>;

export interface Aggregation {
  metric: { measure: "score_value" | "score_label"; aggregation: "count" | "avg" };
  dimensions: ("score_value" | "score_label")[];
  time_dimension?: { granularity: "minute" | "hour" | "day" };
}

export class Results {
  constructor(
    private readonly transport: Transport,
    private readonly window: { from: string; to: string },
    private readonly searchExpression: string,
  ) {}

  async newest(count: number): Promise<Evaluation[]> {
    const query = { ...this.window, page_size: count };
    const body = { search_expression: this.searchExpression };
    const reply = await this.transport.send({
      method: "POST",
      path: `${EVALUATIONS}/search`,
      query,
      body,
      reply: feed,
      retries: 1,
    });
    return reply.span_evaluations.results ?? [];
  }

  async aggregate(aggregation: Aggregation): Promise<Group[]> {
    const body = { ...aggregation, search_expression: this.searchExpression, limit: MAX_GROUPS };
    const path = `${EVALUATIONS}/aggregate`;
    return (
      await this.transport.send({ method: "POST", path, query: this.window, body, reply: groups, retries: 1 })
    ).data;
  }
}
