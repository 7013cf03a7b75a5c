// The points that Mistral's contract leaves open, and the ways in which the local workspace can take each.
// docs/api-assumptions.md explains them.

/** The first value of each is the likeliest. */
export const UNKNOWNS = {
  configSlugs: ["kept", "renewed", "renewed-on-change"],
  configOrder: ["as-sent", "reversed", "by-slug"],
  listOrder: ["newest-first", "oldest-first", "last-updated-first"],
  pastLastPage: ["empty", "refused"],
  searchWildcards: ["literal", "sql"],
  text: ["verbatim", "trimmed"],
  nulls: ["echoed", "omitted"],
  nullDescription: ["clears", "ignored"],
  emptyDescription: ["kept", "null"],
  emptyParams: ["same-version", "new-version"],
  variableOrder: ["sorted", "unsorted"],
  liveEvalNames: ["case-sensitive", "case-insensitive"],
  pipelineSlug: ["kept", "renewed"],
  repeatedScorer: ["refused", "accepted"],
  emptyFilter: ["refused", "accepted"],
  unknownScorer: ["404", "422"],
  unknownModel: ["accepted", "refused"],
  badTemplate: ["422", "400"],
  schemaErrors: ["observability", "fastapi"],
  modelAliases: ["listed-once", "own-rows"],
  emptyAggregate: ["one-row", "no-rows"],
  serviceAccounts: ["read-write", "read-only", "no-access"],
} as const;

const LAGGING_READS = ["all", "lists", "objects"] as const;

/** No preset lags, so that no test waits unless it asks to. */
interface LagReadings {
  /** How long after a write the reads of scorers and live evals show it. */
  readLagMs?: number;
  /** Which of them lag. By default all. */
  laggingReads?: (typeof LAGGING_READS)[number];
}

type Choices = { -readonly [Name in keyof typeof UNKNOWNS]: (typeof UNKNOWNS)[Name][number] };

export type Readings = Choices & LagReadings;

function preset(choose: (values: number, row: number) => number): Readings {
  const rows = Object.entries(UNKNOWNS).map(([name, values], row) => [
    name,
    values[choose(values.length, row)],
  ]);
  return Object.fromEntries(rows) as Readings;
}

/** Together they take every value of every unknown. */
export const READINGS = {
  likely: preset(() => 0),
  contrary: preset(() => 1),
  mixed: preset((values, row) => (values > 2 ? 2 : row % 2)),
};

export type ReadingName = keyof typeof READINGS;

function oneOf(value: string, allowed: readonly string[], what: string): void {
  if (!allowed.includes(value)) throw new Error(`${what} is "${value}". Use one of: ${allowed.join(", ")}.`);
}

/** A preset by name, or single readings on top of the preset that EVALFORM_TEST_READING names. */
export function chooseReadings(choice: ReadingName | Partial<Readings> = {}): Readings {
  const named = typeof choice === "string";
  const name = named ? choice : process.env.EVALFORM_TEST_READING || "likely";
  oneOf(name, Object.keys(READINGS), named ? "The preset of readings" : "EVALFORM_TEST_READING");
  const readings = { ...READINGS[name as ReadingName], ...(named ? {} : choice) };
  const { readLagMs = 0, laggingReads = "all", ...choices } = readings;
  if (!(Number.isFinite(readLagMs) && readLagMs >= 0))
    throw new Error(`The reading readLagMs is "${readLagMs}". Use a number of milliseconds, 0 or more.`);
  oneOf(laggingReads, LAGGING_READS, "The reading laggingReads");
  for (const [unknown, value] of Object.entries(choices)) {
    oneOf(unknown, [...Object.keys(UNKNOWNS), "readLagMs", "laggingReads"], "The name of a reading");
    oneOf(value, UNKNOWNS[unknown as keyof Choices], `The reading ${unknown}`);
  }
  return readings;
}
