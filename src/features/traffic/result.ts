// A traffic estimate as plain data. It holds counts and names, and nothing that a span says. Null is unknown.
import type { LiveEvalIdentity } from "../../judging/rules";
import type { Coverage } from "../../judging/spans/source";

export interface Delta {
  before: number | null;
  after: number | null;
}

export interface Figures {
  spans: Delta;
  /** The expected number, given each judge's sampling. */
  judgeCalls: Delta;
  promptTokens: Delta;
  outputTokens: Delta;
  /** In US dollars. */
  cost: Delta;
}

export type LiveEvalTraffic = LiveEvalIdentity & Figures;

/** A warning about one live eval. */
export interface Finding extends LiveEvalIdentity {
  code:
    | "no-match"
    | "rarely-filled"
    | "render-failure"
    | "double-scoring"
    | "not-checked"
    | "unread-content"
    | "no-output"
    | "redacted-content"
    | "encoded-file"
    | "nested-spans";
  message: string;
  detail: string;
}

/** Figures count over the whole of `coverage`. */
export interface Traffic {
  /** The window that `--since` named, or null for a file. */
  since: string | null;
  coverage: Coverage;
  liveEvals: LiveEvalTraffic[];
  /** A span counts once for each live eval that selects it. */
  total: Figures;
  /** As `PriceTable` words it. */
  priceSource: string;
  /** The models that are called and have no price. */
  unpriced: string[];
}

export function mapFigures(figure: (name: keyof Figures, side: keyof Delta) => number | null): Figures {
  const delta = (name: keyof Figures): Delta => ({
    before: figure(name, "before"),
    after: figure(name, "after"),
  });
  return {
    spans: delta("spans"),
    judgeCalls: delta("judgeCalls"),
    promptTokens: delta("promptTokens"),
    outputTokens: delta("outputTokens"),
    cost: delta("cost"),
  };
}

export function sumOf(numbers: (number | null)[]): number | null {
  return numbers.reduce((sum, number) => (sum === null || number === null ? null : sum + number), 0);
}

/** Null when the spans do not tell how long they took to arise. */
export function perDay(figures: Figures, { seconds }: Coverage): Figures | null {
  if (seconds === null) return null;
  return mapFigures((name, side) => {
    const figure = figures[name][side];
    return figure === null ? null : (figure * 86_400) / seconds;
  });
}
