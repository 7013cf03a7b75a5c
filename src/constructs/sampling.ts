import type { Sampling as SamplingSpec } from "../model/live-eval/requests";

/** Which of the selected spans a scorer judges. A percentage is above 0 and at most 100. */
export class Sampling {
  /** Each span has this chance, whatever came before. */
  static probabilistic(percentage: number): Sampling {
    return new Sampling({ type: "probabilistic", percentage });
  }

  /** Each value of the attribute is always in or always out. A span without the attribute is never judged. */
  static attributeHash(attribute: string, percentage: number): Sampling {
    return new Sampling({ type: "attribute_hash", attribute, percentage });
  }

  readonly #spec: SamplingSpec;

  private constructor(spec: SamplingSpec) {
    this.#spec = spec;
  }

  /** @internal */
  get spec(): SamplingSpec {
    return this.#spec;
  }
}
