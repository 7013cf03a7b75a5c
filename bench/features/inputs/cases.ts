// Synthetic cases, labelled as the scripted judge answers.
import { stringify as csv } from "csv-stringify/sync";
import { stringify as yaml } from "yaml";
import { times, type Random } from "./random";
import type { ScorerData } from "./stack";

export const FORMATS = ["jsonl", "csv", "yaml"] as const;

export function casesFile(
  random: Random,
  { name, output: spec }: ScorerData,
  count: number,
  format: (typeof FORMATS)[number],
): Record<string, string> {
  const expected = spec.type === "numeric" ? spec.max : spec.type === "boolean" || spec.labels[0];
  const rows = times(count, () => ({
    id: random.name(),
    input: random.paragraph(),
    output: times(random.skewed(1, 5), () => random.paragraph()).join("\n\n"),
    expected,
    policy: random.sentence(),
  }));
  const cases = rows.map(({ policy, ...row }) => ({ ...row, variables: { policy } }));
  const write = {
    jsonl: () => cases.map((it) => JSON.stringify(it)).join("\n"),
    csv: () => csv(rows, { header: true, cast: { boolean: String } }),
    yaml: () => yaml(cases),
  };
  return { [`cases/${name.toLowerCase().replace(" ", "-")}.${format}`]: write[format]() };
}
