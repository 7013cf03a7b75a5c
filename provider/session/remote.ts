// One run's view of the workspace.
import type { MistralApi } from "../../src/api/client";
import { liveEvalNameKey } from "../../src/domain/normal";
import type { Model, Pipeline, Scorer, ScorerSummary, Whoami } from "../../src/domain/responses";
import { normalText, quoted } from "../../src/domain/text";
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

  /** Read once a run, for planning. A write asks `api` again. */
  scorer(slug: string): Promise<Scorer> {
    const read = this.scorerReads.get(slug) ?? this.api.scorer(slug);
    this.scorerReads.set(slug, read);
    return read;
  }

  /** For messages. */
  get title(): string {
    const workspace = this.whoami?.workspace;
    return workspace ? `workspace ${quoted(workspace.name)} (${workspace.id})` : "the key's workspace";
  }
}
