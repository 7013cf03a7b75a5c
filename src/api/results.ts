// The scores that judges have given.
import * as z from "zod";
import { quote } from "../languages/filter";
import type { Transport } from "./http/transport";
import { OBSERVABILITY } from "./client";
import { PAGE_SIZE } from "./paging";

const EVALUATIONS = `${OBSERVABILITY}/spans/evaluations`;
export const MAX_GROUPS = 10_000;

/** One with no zone is in UTC. */
const instant = z.iso
  .datetime({ offset: true, local: true })
  .transform((time) => new Date(/Z$|[+-]\d\d:\d\d$/.test(time) ? time : `${time}Z`).toISOString());

const evaluation = z.object({
  trace_id: z.string(),
  span_id: z.string(),
  conversation_id: z.string(),
  timestamp: instant,
  score_value: z.number(),
  score_label: z.string(),
  explanation: z.string(),
});

const group = z.object({
  metric_value: z.number().nullish(),
  time_bucket: instant.nullish(),
  dimensions: z
    .object({
      evaluation_name: z.string().nullish(),
      score_label: z.string().nullish(),
      score_value: z.coerce.number().nullish(),
    })
    .nullish(),
});

const feed = z.object({
  span_evaluations: z.object({ results: z.array(evaluation).nullish(), cursor: z.string().nullish() }),
});
const groups = z.object({ data: z.array(group) });

export type Evaluation = z.infer<typeof evaluation>;
export type Group = z.infer<typeof group>;

type Field = "evaluation_name" | "score_value" | "score_label" | "span_id";

export interface Aggregation {
  metric: { measure: Field; aggregation: "count" | "avg" };
  dimensions: Exclude<Field, "span_id">[];
  time_dimension?: { granularity: "minute" | "hour" | "day" };
}

/** A set of results, which each of the first methods narrows. Times are in milliseconds, and `to` is left out. */
export class Results {
  constructor(
    private readonly transport: Transport,
    readonly from: number,
    readonly to: number,
    private readonly terms: string[] = [],
  ) {}

  between(from: number, to: number): Results {
    return new Results(this.transport, Math.max(from, this.from), Math.min(to, this.to), this.terms);
  }

  where(field: Field, operator: "=" | "<" | "<=", value: string | number): Results {
    return this.narrowed(`${field} ${operator} ${typeof value === "string" ? quote(value) : value}`);
  }

  named(name: string): Results {
    return this.where("evaluation_name", "=", name);
  }

  ofSpans(ids: string[]): Results {
    return this.narrowed(`span_id IN (${ids.map((id) => quote(id)).join(", ")})`);
  }

  async newest(count: number): Promise<Evaluation[]> {
    const found: Evaluation[] = [];
    for (let cursor: string | undefined; found.length < count && this.from < this.to;) {
      const query = { page_size: Math.min(PAGE_SIZE, count - found.length), cursor };
      const page = (await this.send("search", query, {}, feed)).span_evaluations;
      found.push(...(page.results ?? []));
      if (!page.cursor || !page.results?.length) break;
      cursor = page.cursor;
    }
    return found;
  }

  async aggregate(aggregation: Aggregation): Promise<Group[]> {
    if (this.from >= this.to) return [];
    return (await this.send("aggregate", {}, { ...aggregation, limit: MAX_GROUPS }, groups)).data;
  }

  async count(): Promise<number> {
    const metric = { measure: "score_label", aggregation: "count" } as const;
    return (await this.aggregate({ metric, dimensions: [] }))[0]?.metric_value ?? 0;
  }

  private narrowed(term: string): Results {
    return new Results(this.transport, this.from, this.to, [...this.terms, term]);
  }

  private send<T>(route: string, query: object, body: object, reply: z.ZodType<T>): Promise<T> {
    return this.transport.send({
      method: "POST",
      path: `${EVALUATIONS}/${route}`,
      query: { from: new Date(this.from).toISOString(), to: new Date(this.to).toISOString(), ...query },
      body: { ...body, search_expression: this.terms.join(" AND ") || undefined },
      reply,
      retries: 1,
    });
  }
}
