// How far two raters agree on the same cases. A rater is a judge, or whoever labelled the cases.
import { sampleRankCorrelation } from "simple-statistics";

/** `table.get(first).get(second)` counts the cases that the first rater labelled so, and the second so. */
export type Confusion<Label> = Map<Label, Map<Label, number>>;

/** A pair counts once, unless it has a weight. */
export function confusionOf<Label>(
  pairs: Iterable<readonly [first: Label, second: Label, weight?: number]>,
): Confusion<Label> {
  const table: Confusion<Label> = new Map();
  for (const [first, second, weight = 1] of pairs) {
    const row = table.get(first) ?? new Map<Label, number>();
    table.set(first, row.set(second, (row.get(second) ?? 0) + weight));
  }
  return table;
}

/** Cohen's kappa. Null where chance alone gives full agreement, as when both raters use one label. */
export function kappa<Label>(table: Confusion<Label>): number | null {
  const [rows, columns] = [new Map<Label, number>(), new Map<Label, number>()];
  let [total, same] = [0, 0];
  for (const [first, row] of table) {
    for (const [second, count] of row) {
      rows.set(first, (rows.get(first) ?? 0) + count);
      columns.set(second, (columns.get(second) ?? 0) + count);
      total += count;
      if (first === second) same += count;
    }
  }
  const byChance = [...rows].reduce((sum, [label, count]) => sum + count * (columns.get(label) ?? 0), 0);
  return byChance >= total ** 2 ? null : (same * total - byChance) / (total ** 2 - byChance);
}

/** Spearman's rank correlation, with ties. Null where a rater gives one score throughout. */
export function spearman(pairs: readonly (readonly [number, number])[]): number | null {
  const [first, second] = [pairs.map(([score]) => score), pairs.map(([, score]) => score)];
  if (new Set(first).size < 2 || new Set(second).size < 2) return null;
  return Math.max(-1, Math.min(1, sampleRankCorrelation(first, second)));
}
