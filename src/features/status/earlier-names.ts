// A re-pin may give a judge a new result name, and the API does not say which name came before it. This finds the
// names that no live eval uses any more, and gives each to the one live eval that can have left it.
import type { Results } from "../../api/results";
import type { Attachment } from "./live-evals";

/** How many of a name's newest results are held against the filters. */
const TRACED_RESULTS = 50;

export interface EarlierNames {
  /** Newest first. */
  names: string[];
  /** Whether there are older scores that may be another live eval's. */
  unsure: boolean;
}

export interface Clues {
  /** Those of the whole window. */
  results: Results;
  /** Every judge of the workspace. */
  judges: Attachment[];
  settleMs: number;
  /** For each of these spans that was seen, whether the judge's live eval selects it. */
  selects(judge: Attachment, spanIds: string[]): boolean[];
}

export class NameTracer {
  private unused?: Promise<string[]>;
  private readonly byScorer = new Map<string, Promise<Map<Attachment, EarlierNames>>>();

  constructor(private readonly clues: Clues) {}

  async before(judge: Attachment): Promise<EarlierNames> {
    if (!this.wasRenamed(judge)) return { names: [], unsure: false };
    const { scorerSlug } = judge;
    if (!this.byScorer.has(scorerSlug)) this.byScorer.set(scorerSlug, this.trace(scorerSlug));
    return (await this.byScorer.get(scorerSlug)!).get(judge)!;
  }

  private wasRenamed({ namedAt, createdAt, changedAt }: Attachment): boolean {
    return changedAt > createdAt && namedAt > Math.max(createdAt, this.clues.results.from);
  }

  private async readUnused(): Promise<string[]> {
    const used = new Set(this.clues.judges.map(({ evaluationName }) => evaluationName));
    const metric = { measure: "score_label", aggregation: "count" } as const;
    const rows = await this.clues.results.aggregate({ metric, dimensions: ["evaluation_name"] });
    return rows
      .flatMap(({ dimensions }) => dimensions?.evaluation_name ?? [])
      .filter((name) => !used.has(name));
  }

  private async trace(scorerSlug: string): Promise<Map<Attachment, EarlierNames>> {
    const { results, settleMs, selects } = this.clues;
    const judges = this.clues.judges.filter((one) => one.scorerSlug === scorerSlug && this.wasRenamed(one));
    const found = new Map(
      judges.map((judge): [Attachment, EarlierNames] => [judge, { names: [], unsure: false }]),
    );
    const names = (await (this.unused ??= this.readUnused())).filter(
      (name) => name.replace(/-[^-]*$/, "") === `judge:${scorerSlug}`,
    );
    const series = await Promise.all(
      names.map(async (name) => {
        const newest = await results.named(name).newest(TRACED_RESULTS);
        return {
          name,
          end: Date.parse(newest[0]?.timestamp ?? ""),
          ids: newest.map(({ span_id }) => span_id),
        };
      }),
    );
    for (const { name, end, ids } of series.sort((a, b) => b.end - a.end)) {
      const inTime = judges.filter(({ createdAt, namedAt }) => end >= createdAt && end <= namedAt + settleMs);
      const selectingAll = inTime.filter((judge) => selects(judge, ids).every(Boolean));
      const fitting = selectingAll.length
        ? selectingAll
        : inTime.filter((judge) => selects(judge, ids).some(Boolean));
      const chains = fitting.map((judge) => found.get(judge)!);
      // A judge has one name at a time.
      const overlaps = await Promise.all(
        chains.map(({ names }) => {
          const next = names.at(-1);
          return next
            ? results
                .named(next)
                .between(0, end - settleMs)
                .count()
            : 0;
        }),
      );
      const free = chains.filter((_, place) => overlaps[place] === 0);
      if (free.length === 1) {
        if (!free[0]!.unsure) free[0]!.names.push(name);
        continue;
      }
      for (const chain of free.length > 0 ? free : chains) {
        if (free.length === 0) chain.names.pop();
        chain.unsure = true;
      }
    }
    return found;
  }
}
