import type { OutputSpec } from "../model/scorer/requests";

/** What a judge answers with. */
export class Output {
  /** A score from `min` to `max`. Dashboards can average it. */
  static numeric(min: number, max: number): Output {
    return new Output({ type: "numeric", min, max });
  }

  /** One of the labels. */
  static categorical(labels: readonly string[]): Output {
    return new Output({ type: "categorical", labels: labels as string[] });
  }

  /** The label "true" or "false". */
  static boolean(): Output {
    return new Output({ type: "boolean" });
  }

  readonly #spec: OutputSpec;

  private constructor(spec: OutputSpec) {
    this.#spec = spec;
  }

  /** @internal */
  get spec(): OutputSpec {
    return this.#spec;
  }
}
