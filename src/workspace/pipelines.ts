// The rules of live evals: unique names, and the copies of scorer versions that they run.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import {
  createPipelineSchema,
  updatePipelineSchema,
  type Definition,
  type Selector,
} from "../model/live-eval/requests";
import { FilterError, parseFilter } from "../languages/filter";
import { checked, filterRefusal, invalid, Refusal } from "./errors";
import { newSlug, storedDescription, storedText, timestamp, withSuffix } from "./naming";
import type { Readings } from "./readings";
import type { Scorers } from "./scorers";
import type { ConfigRecord, PipelineRecord, Store } from "./store";

const idSchema = z.guid("must be a UUID");

export class Pipelines {
  constructor(
    private readonly store: Store,
    private readonly scorers: Scorers,
    private readonly readings: Readings,
  ) {}

  all(): PipelineRecord[] {
    return [...this.store.pipelines.values()];
  }

  get(id: string): PipelineRecord {
    const pipeline = this.store.pipelines.get(checked(idSchema, id, "path", this.readings).toLowerCase());
    if (!pipeline) throw new Refusal(404, "PIPELINE_NOT_FOUND", `Pipeline '${id}' not found`);
    return pipeline;
  }

  create(body: unknown): PipelineRecord {
    const { definitions, ...sent } = checked(createPipelineSchema, body, "body", this.readings);
    const now = timestamp();
    return this.put({
      ...sent,
      id: randomUUID(),
      slug: newSlug(sent.name),
      name: this.freeName(sent.name),
      description: storedDescription(sent.description, this.readings),
      enabled: sent.enabled ?? true,
      selectors: sent.selectors.map((selector) => this.selector(selector)),
      configs: this.configs(definitions, []),
      created_at: now,
      updated_at: now,
    });
  }

  update(id: string, body: unknown): PipelineRecord {
    const { definitions, ...sent } = checked(updatePipelineSchema, body, "body", this.readings);
    const old = this.get(id);
    const next = { ...old, ...sent, updated_at: timestamp() } as PipelineRecord;
    if (sent.name !== undefined) next.name = this.freeName(sent.name, old);
    if (next.name !== old.name && this.readings.pipelineSlug === "renewed") next.slug = newSlug(next.name);
    if (sent.description !== undefined) next.description = storedDescription(sent.description, this.readings);
    if (sent.selectors) next.selectors = sent.selectors.map((selector) => this.selector(selector));
    if (definitions) next.configs = this.configs(definitions, old.configs);
    return this.put(next);
  }

  delete(id: string): void {
    this.store.commit({ deleted: this.get(id).id });
  }

  private put(pipeline: PipelineRecord): PipelineRecord {
    this.store.commit({ pipeline });
    return pipeline;
  }

  private freeName(sent: string, owner?: PipelineRecord): string {
    const name = storedText(sent, this.readings);
    const fold = (text: string): string =>
      this.readings.liveEvalNames === "case-insensitive" ? text.toLowerCase() : text;
    const wanted = fold(name);
    if (this.all().some((other) => other !== owner && fold(other.name) === wanted)) {
      throw new Refusal(409, "PIPELINE_ALREADY_EXISTS", `A pipeline named '${name}' already exists`);
    }
    return name;
  }

  private selector({ source_kind, filter }: Selector): Selector {
    if (filter == null) return { source_kind, filter: null };
    try {
      if (filter.trim() !== "" || this.readings.emptyFilter === "refused") parseFilter(filter);
    } catch (error) {
      // The service is only said to check syntax, and names no dialect of regular expressions.
      if (!(error instanceof FilterError && error.reason === "pattern")) throw filterRefusal(error);
    }
    return { source_kind, filter: storedText(filter, this.readings) };
  }

  private configs(definitions: Definition[], old: ConfigRecord[]): ConfigRecord[] {
    const repeats = new Set(definitions.map(({ slug }) => slug)).size < definitions.length;
    if (repeats && this.readings.repeatedScorer === "refused") throw invalid("A scorer is attached twice");
    const unclaimed = new Map(old.map((config) => [config.scorer_slug, config]));
    return definitions.map((definition) => {
      const earlier = unclaimed.get(definition.slug);
      unclaimed.delete(definition.slug);
      return this.copyLatest(definition, earlier);
    });
  }

  /** No request can name a version: every definition gets the latest, changed or not. */
  private copyLatest(
    { slug, mapping = {}, sampling = null }: Definition,
    earlier?: ConfigRecord,
  ): ConfigRecord {
    const { name, latest_version: latest } = this.scorers.get(slug, Number(this.readings.unknownScorer));
    const stray = Object.keys(mapping).find((key) => !latest.variables.includes(key));
    if (stray !== undefined) throw invalid(`Mapping key '${stray}' is not a variable of scorer '${slug}'`);

    const copy = {
      scorer_slug: slug,
      scorer_version: latest.version,
      config: latest.config,
      mapping,
      sampling,
    };
    const { configSlugs } = this.readings;
    const unchanged = isDeepStrictEqual(earlier, { ...earlier, ...copy });
    const keeps = configSlugs === "kept" || (configSlugs === "renewed-on-change" && unchanged);
    const now = timestamp();
    const identity =
      keeps && earlier ? earlier : { id: randomUUID(), slug: withSuffix(slug), created_at: now };
    return { ...identity, ...copy, name, updated_at: now };
  }
}
