// One pass's view of the workspace.
import pRetry from "p-retry";
import type { MistralApi } from "../../src/api/client";
import type { WorkspaceIdentity } from "../../src/engine/plugin/hosting";
import { liveEvalNameKey } from "../../src/model/live-eval/normal";
import type { Problem } from "../../src/model/problem";
import type { Model, PipelineRow, Scorer, ScorerSummary, Whoami } from "../../src/model/responses";
import { normalText, quoted } from "../../src/model/text";
import { ours, type Words } from "../../src/model/words";
import { isNotFound } from "../../src/api/http/errors";
import { Directory, FEW_LOOKUPS } from "./directory";

/** What outlasts one pass of the engine. */
export interface Server {
  api: MistralApi;
  workspace: WorkspaceIdentity;
  /** These two are null where the server would not tell, and `unchecked` says so. */
  whoami: Whoami | null;
  models: Model[] | null;
  unchecked: Problem[];
  freeNames: Record<"scorers" | "liveEvals", Set<string>>;
}

export class Remote {
  readonly api: MistralApi;
  readonly workspace: WorkspaceIdentity;
  readonly whoami: Whoami | null;
  readonly models: Model[] | null;
  readonly scorers: Directory<ScorerSummary>;
  readonly liveEvals: Directory<PipelineRow>;
  private readonly scorerReads = new Map<string, Promise<Scorer>>();
  private scorersAskedFor = 0;

  constructor({ api, workspace, whoami, models, freeNames }: Server) {
    this.api = api;
    this.workspace = workspace;
    this.whoami = whoami;
    this.models = models;
    this.scorers = new Directory(api.scorerPage.bind(api), normalText, ({ slug }) => slug, freeNames.scorers);
    this.liveEvals = new Directory(
      api.liveEvalPage.bind(api),
      liveEvalNameKey,
      ({ id }) => id,
      freeNames.liveEvals,
    );
  }

  /** One 404 is not proof, and a scorer that was just created may not be readable at once. */
  scorerNow(slug: string): Promise<Scorer> {
    const minTimeout = this.api.transport.timing.backoffMs;
    return pRetry(() => this.api.scorer(slug), { retries: 1, minTimeout, shouldRetry: isNotFound });
  }

  /** Read once a run, for planning. */
  scorer(slug: string): Promise<Scorer> {
    if (!this.scorerReads.has(slug)) this.countScorer();
    const read = this.scorerReads.get(slug) ?? this.scorerNow(slug);
    this.scorerReads.set(slug, read);
    return read;
  }

  /** The slugs of the scorers that keep a plan from giving this name. */
  scorersNamed(name: string): Promise<string[]> {
    this.countScorer();
    return this.scorers.takenBy(name);
  }

  /** The engine comes to live evals only after their scorers. In a large stack, their list loads meanwhile. */
  private countScorer(): void {
    if (++this.scorersAskedFor > FEW_LOOKUPS) this.liveEvals.readAhead();
  }

  /** For messages. */
  get title(): Words {
    const workspace = this.whoami?.workspace;
    return ours(workspace ? `workspace ${quoted(workspace.name)} (${workspace.id})` : "the key's workspace");
  }
}
