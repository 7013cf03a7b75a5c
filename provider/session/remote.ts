// One run's view of the workspace.
import pRetry from "p-retry";
import type { MistralApi } from "../../src/api/client";
import { liveEvalNameKey } from "../../src/domain/normal";
import type { Model, Pipeline, Scorer, ScorerSummary, Whoami } from "../../src/domain/responses";
import { normalText, quoted } from "../../src/domain/text";
import { isNotFound } from "../../src/http/errors";
import { Directory } from "./directory";

export class Remote {
  readonly scorers: Directory<ScorerSummary>;
  readonly liveEvals: Directory<Pipeline>;
  private readonly scorerReads = new Map<string, Promise<Scorer>>();

  /** `whoami` and `models` are null where the server would not tell. */
  constructor(
    readonly api: MistralApi,
    readonly whoami: Whoami | null,
    readonly models: Model[] | null,
  ) {
    this.scorers = new Directory(
      (page, q) => api.scorerPage(page, q),
      normalText,
      ({ slug }) => slug,
    );
    this.liveEvals = new Directory(
      (page, q) => api.liveEvalPage(page, q),
      liveEvalNameKey,
      ({ id }) => id,
    );
  }

  /** One 404 is not proof, and a scorer that was just created may not be readable at once. */
  scorerNow(slug: string): Promise<Scorer> {
    const minTimeout = this.api.transport.timing.backoffMs;
    return pRetry(() => this.api.scorer(slug), { retries: 1, minTimeout, shouldRetry: isNotFound });
  }

  /** Read once a run, for planning. */
  scorer(slug: string): Promise<Scorer> {
    const read = this.scorerReads.get(slug) ?? this.scorerNow(slug);
    this.scorerReads.set(slug, read);
    return read;
  }

  /** For messages. */
  get title(): string {
    const workspace = this.whoami?.workspace;
    return workspace ? `workspace ${quoted(workspace.name)} (${workspace.id})` : "the key's workspace";
  }
}
