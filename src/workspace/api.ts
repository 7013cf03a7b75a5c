// The routes, and who may call them.
import * as z from "zod";
import { BUILT_IN_SCORERS } from "./built-in";
import { checked, noRoute, Refusal, unauthorized } from "./errors";
import { errorReply, jsonOf, type Call, type Reply } from "./http";
import { instantSchema, listQuerySchema, pageOf, searchFor } from "./listing";
import { Pipelines } from "./pipelines";
import { Replica } from "./replica";
import { Scorers } from "./scorers";
import { CALLER_ID, CUSTOMER_ID, findModel, ORGANIZATION_ID, type Settings } from "./settings";
import type { Store } from "./store";
import type { TableName, Telemetry } from "./telemetry";
import { Wire } from "./wire";

type Route = (call: Call, id: string) => Reply | Promise<Reply>;

const OBSERVABILITY = "/v1/observability";

const scorerQuery = listQuerySchema.extend({
  ootb: z.stringbool().default(false),
  created_by_me: z.stringbool().default(false),
});

const pipelineQuery = listQuerySchema.extend({
  enabled: z.stringbool().optional(),
  from: instantSchema.default(-Infinity),
  to: instantSchema.default(Infinity),
});

const ok = (body: unknown, status = 200): Reply => ({ status, body });

export class Api {
  readonly scorers: Scorers;
  readonly pipelines: Pipelines;
  readonly wire: Wire;
  readonly replica?: Replica;
  private loaded?: Telemetry;

  /** By path, where `*` stands for the last segment, then by method. */
  private readonly routes: Record<string, Record<string, Route>> = {
    "/v1/whoami": { GET: () => ok(this.whoami()) },
    "/v1/models": { GET: () => ok({ object: "list", data: this.modelCards() }) },
    "/v1/models/*": { GET: (_, name) => ok(this.modelCard(name)) },
    [`${OBSERVABILITY}/scorers`]: {
      GET: ({ url }) => ok({ scorers: this.listScorers(url) }),
      POST: (call) => ok(this.wire.scorer(this.scorers.create(jsonOf(call))), 201),
    },
    [`${OBSERVABILITY}/scorers/*`]: {
      GET: (_, slug) => ok(this.wire.scorer(this.seenBy("objects").scorers.get(slug))),
      PATCH: (call, slug) => ok(this.wire.scorer(this.scorers.edit(slug, jsonOf(call)))),
    },
    [`${OBSERVABILITY}/pipelines`]: {
      GET: ({ url }) => ok({ pipelines: this.listPipelines(url) }),
      POST: (call) => ok(this.wire.pipeline(this.pipelines.create(jsonOf(call))), 201),
    },
    [`${OBSERVABILITY}/pipelines/*`]: {
      GET: (_, id) => ok(this.wire.pipeline(this.seenBy("objects").pipelines.get(id))),
      PUT: (call, id) => ok(this.wire.pipeline(this.pipelines.update(id, jsonOf(call)))),
      DELETE: (_, id) => ok(this.pipelines.delete(id), 204),
    },
    "/telemetry/v1/traces": { POST: async (call) => (await this.telemetry()).ingest(call) },
    ...this.searchRoutes("/spans", "spans"),
    ...this.searchRoutes("/spans/evaluations", "span_evaluations"),
  };

  constructor(
    readonly store: Store,
    readonly settings: Settings,
  ) {
    this.scorers = new Scorers(store, settings);
    this.pipelines = new Pipelines(store, this.scorers, settings.readings);
    this.wire = new Wire(store.workspaceId, settings);
    if (settings.readings.readLagMs) this.replica = new Replica(store, settings.readings.readLagMs);
  }

  async handle(call: Call): Promise<Reply> {
    try {
      const path = call.url.pathname;
      const cut = path.lastIndexOf("/") + 1;
      const methods = this.routes[path] ?? this.routes[`${path.slice(0, cut)}*`];
      if (!methods) throw noRoute();
      this.authorize(call);
      const route = methods[call.method];
      if (!route) throw new Refusal(405, null, "Method Not Allowed", "detail");
      return await route(call, path.slice(cut));
    } catch (error) {
      return errorReply(error, call.id);
    }
  }

  async telemetry(): Promise<Telemetry> {
    const { Telemetry } = await import("./telemetry");
    return (this.loaded ??= new Telemetry(this.store, this.settings));
  }

  async close(): Promise<void> {
    await this.loaded?.worker.close();
  }

  private seenBy(reads: "lists" | "objects"): Pick<Api, "scorers" | "pipelines"> {
    const { readings } = this.settings;
    if (!this.replica || !["all", reads].includes(readings.laggingReads ?? "all")) return this;
    this.replica.advance();
    const scorers = new Scorers(this.replica.store, this.settings);
    return { scorers, pipelines: new Pipelines(this.replica.store, scorers, readings) };
  }

  private searchRoutes(path: string, table: TableName): Record<string, Record<string, Route>> {
    return {
      [`${OBSERVABILITY}${path}/search`]: {
        POST: async (call) => (await this.telemetry()).search(table, call),
      },
      [`${OBSERVABILITY}${path}/aggregate`]: {
        POST: async (call) => (await this.telemetry()).aggregate(table, call),
      },
    };
  }

  private authorize({ method, url, headers }: Call): void {
    const { apiKey, tier, principal, readings } = this.settings;
    if (headers.authorization?.replace(/^bearer /i, "Bearer ") !== `Bearer ${apiKey}`) throw unauthorized();
    if (url.pathname.startsWith(OBSERVABILITY) && tier !== null && tier !== "E") {
      throw new Refusal(403, "FEATURE_NOT_SUPPORTED", "Observability needs an Enterprise organization");
    }
    if (principal === "service_account" && url.pathname.startsWith(`${OBSERVABILITY}/pipelines`)) {
      const allowed = { "read-write": ["GET", "PUT", "DELETE"], "read-only": ["GET"], "no-access": [""] };
      if (!allowed[readings.serviceAccounts].includes(method)) {
        throw new Refusal(403, "AUTH_FORBIDDEN", "This action needs a user's key");
      }
    }
  }

  private whoami(): object {
    const { principal, tier, workspaceName } = this.settings;
    return {
      principal: {
        principal_type: principal,
        [principal === "user" ? "id" : "service_account_id"]: CALLER_ID,
      },
      organization: { id: ORGANIZATION_ID, name: "Local organization", org_tier: tier },
      workspace: { id: this.store.workspaceId, name: workspaceName },
      customer_id: CUSTOMER_ID,
      // Mistral sends no such thing. It spares `status` the minutes that it must allow the service.
      evalform_local: { scoring: this.loaded?.worker.busy ?? false },
    };
  }

  private modelCards(): object[] {
    return this.settings.models.flatMap((model) => {
      const names = [model.id, ...(model.aliases ?? [])];
      const rows = this.settings.readings.modelAliases === "own-rows" ? names : [model.id];
      return rows.map((id) => ({ type: "base", ...model, id, aliases: names.filter((name) => name !== id) }));
    });
  }

  private modelCard(name: string): object {
    const model = findModel(this.settings, name.replaceAll(/%3A/gi, ":"));
    if (!model) throw new Refusal(404, null, `Model '${name}' not found`, "platform");
    return { type: "base", ...model };
  }

  private listScorers(url: URL): object {
    const { readings } = this.settings;
    const query = checked(scorerQuery, Object.fromEntries(url.searchParams), "query", readings);
    const found = searchFor(query.q, readings);
    const rows = this.seenBy("lists")
      .scorers.all()
      .filter(({ slug }) => (BUILT_IN_SCORERS.has(slug) ? !query.created_by_me : !query.ootb))
      .filter(({ slug, name, description }) => found(name) || found(slug) || found(description));
    return pageOf(rows, query, url, readings, (row) => this.wire.summary(row));
  }

  private listPipelines(url: URL): object {
    const { readings } = this.settings;
    const query = checked(pipelineQuery, Object.fromEntries(url.searchParams), "query", readings);
    const found = searchFor(query.q, readings);
    const rows = this.seenBy("lists")
      .pipelines.all()
      .filter(({ name, enabled }) => found(name) && enabled === (query.enabled ?? enabled))
      .filter(({ created_at }) => Date.parse(created_at) >= query.from && Date.parse(created_at) <= query.to);
    return pageOf(rows, query, url, readings, (row) => this.wire.pipeline(row));
  }
}
