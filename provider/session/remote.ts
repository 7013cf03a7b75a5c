// One pass's view of the workspace.
import type { MistralApi } from "../../src/api/client";
import type { WorkspaceIdentity } from "../../src/engine/plugin/hosting";
import type { Problem } from "../../src/model/problem";
import type { Model, Pipeline, PipelineRow, Scorer, ScorerSummary, Whoami } from "../../src/model/responses";
import { quoted } from "../../src/model/text";
import { ours, type Words } from "../../src/model/words";
import { isNotFound } from "../../src/api/http/errors";
import { Directory } from "./directory";
import { ENGINE_PARALLELISM, Gathering } from "./gathering";
import type { Lag } from "./lag";
import { FEW_LOOKUPS, type NameSearch } from "./name-search";

/** Each read of a scorer then starts eight more, so that a refresh takes a few round trips at any size. */
const NEIGHBOURS = 8;

/** What the server says of the key. */
export interface Identity {
  workspace: WorkspaceIdentity;
  /** These two are null where the server would not tell, and `unchecked` says so. */
  whoami: Whoami | null;
  models: Model[] | null;
  unchecked: Problem[];
}

/** What outlasts one pass of the engine. */
export interface Server {
  api: MistralApi;
  identity: Promise<Identity>;
  lag: Lag;
  names: { scorers: NameSearch<ScorerSummary>; liveEvals: NameSearch<PipelineRow> };
}

export class Remote {
  readonly api: MistralApi;
  /** Until `identify` has set these three, there are only reads ahead. */
  workspace!: WorkspaceIdentity;
  whoami!: Whoami | null;
  models!: Model[] | null;
  readonly lag: Lag;
  readonly scorers: Directory<ScorerSummary>;
  readonly liveEvals: Directory<PipelineRow>;
  readonly liveEvalReads = new Map<string, Promise<Pipeline | null>>();
  private readonly scorerReads = new Map<string, Promise<Scorer>>();
  private readonly freshReads: Gathering<Scorer>;
  private readonly scorersMet: string[] = [];
  private scorersAskedFor = 0;

  constructor({ api, lag, names }: Server) {
    this.api = api;
    this.lag = lag;
    this.scorers = new Directory(names.scorers, ({ slug }) => slug);
    this.liveEvals = new Directory(names.liveEvals, ({ id }) => id);
    this.freshReads = new Gathering(
      api.transport,
      (slugs) => new Map(slugs.map((it) => [it, api.scorer(it)])),
    );
  }

  identify({ workspace, whoami, models }: Identity): this {
    return Object.assign(this, { workspace, whoami, models });
  }

  /** From a request that begins after this call. With a `version` that is known to exist, that or a later one. */
  scorerNow(slug: string, version?: number): Promise<Scorer> {
    const read = (): Promise<Scorer> => this.freshReads.ask(slug);
    return this.caughtUp(slug, read(), read, version);
  }

  /** Read once a run, for planning. */
  scorer(slug: string, version?: number): Promise<Scorer> {
    this.readScorerAhead(slug);
    const read = this.caughtUp(slug, this.scorerReads.get(slug)!, () => this.api.scorer(slug), version);
    this.scorerReads.set(slug, read);
    return read;
  }

  /** A failure is left for the one who asks for it. */
  readScorerAhead(slug: string): void {
    if (this.scorerReads.has(slug)) return;
    const read = this.api.scorer(slug);
    read.catch(() => undefined);
    this.scorerReads.set(slug, read);
    this.countScorer();
  }

  /** Notes a scorer of the stack, and gives a few that came before it. */
  meetScorer(slug: string): string[] {
    this.scorersMet.push(slug);
    return this.scorersMet.length > ENGINE_PARALLELISM ? this.scorersMet.slice(-NEIGHBOURS - 1, -1) : [];
  }

  /** The ids of those that have the name, once the list shows the write that `shows` looks for. */
  takenAfterWrite(
    list: "scorers" | "liveEvals",
    name: string,
    shows: (ids: string[]) => boolean,
  ): Promise<string[]> {
    return this.lag.until(() => this[list].takenByNow(name), shows);
  }

  /** The slugs of the scorers that keep a plan from giving this name. */
  scorersNamed(name: string): Promise<string[]> {
    this.countScorer();
    return this.scorers.takenBy(name);
  }

  /** One 404 is not proof, and no read is while it lags. Versions only rise, so a lower one lags too. */
  private async caughtUp(
    slug: string,
    first: Promise<Scorer>,
    again: () => Promise<Scorer>,
    version = 0,
  ): Promise<Scorer> {
    let missing: unknown;
    const orNull = (read: Promise<Scorer>): Promise<Scorer | null> =>
      read.catch((thrown: unknown) =>
        isNotFound(thrown) ? ((missing = thrown), null) : Promise.reject(thrown),
      );
    let reads = 0;
    const read = async (): Promise<Scorer | null> => {
      if (reads++ > 0) return orNull(again());
      const { transport } = this.api;
      return (await orNull(first)) ?? transport.wait(transport.timing.backoffMs).then(read);
    };
    const isAnswer = (now: Scorer | null): boolean =>
      (now?.latest_version.version ?? 0) >= version && !this.lag.isBehind(slug, now);
    return (await this.lag.until(read, isAnswer)) ?? Promise.reject(missing);
  }

  /** The engine comes to live evals only after their scorers. In a large stack, their list loads meanwhile. */
  private countScorer(): void {
    if (++this.scorersAskedFor > FEW_LOOKUPS)
      this.liveEvals.readAhead(Math.floor(this.scorersAskedFor / FEW_LOOKUPS));
  }

  /** For messages. */
  get title(): Words {
    const workspace = this.whoami?.workspace;
    return ours(workspace ? `workspace ${quoted(workspace.name)} (${workspace.id})` : "the key's workspace");
  }
}
