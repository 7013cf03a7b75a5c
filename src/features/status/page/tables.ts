// The page's tables: a judge's changes, its single results, and two live evals' disagreements.
import { comparisonFacts, comparisonTitle, pairTitle, unpairedText } from "../render/comparison";
import { historyOf, type HistoryRow } from "../render/figures";
import { moment } from "../render/words";
import type { Comparison, JudgeComparison, JudgeStatus, SpanResult } from "../result";
import { fact, table, tag, type Content, type Markup } from "./markup";

const prose = (text = ""): Markup => tag`<span class="prose">${text}</span>`;
const ids = ({ trace_id, span_id }: Pick<SpanResult, "trace_id" | "span_id">): Markup =>
  tag`<code class="tight dim">${trace_id}<br>${span_id}</code>`;

function folded(title: string, titles: string[], rows: Content[][]): Content {
  return rows.length > 0
    ? tag`<details><summary>${title} (${rows.length})</summary>${table(titles, rows)}</details>`
    : "";
}

export const movedCell = ({ clear, moved }: HistoryRow): Markup =>
  tag`<span class="${clear ? "warn" : "dim"}">${moved}</span>`;

export function historyTable(judge: JudgeStatus): Content {
  const rows = historyOf(judge).map((row) => [row.at, movedCell(row), row.count, row.result]);
  return rows.length > 0 ? table(["Changed, UTC", "Difference", "Scores before", "Result before"], rows) : "";
}

export function exampleTables({ examples, output_spec }: JudgeStatus): Content {
  const list = (title: string, results: SpanResult[] = []): Content =>
    folded(
      title,
      ["Time, UTC", "Score", "Explanation", "Conversation", "Trace and span"],
      results.map((result) => [
        tag`<span class="tight">${moment(result.time)}</span>`,
        result.score,
        prose(result.explanation),
        result.conversation_id,
        ids(result),
      ]),
    );
  return [
    list(output_spec.type === "numeric" ? "Lowest scores" : "Rarest labels", examples?.notable),
    list("Newest results", examples?.newest),
  ];
}

function pairArticle({ a, b }: Comparison, pair: JudgeComparison): Markup {
  const rows = pair.disagreements.map((one) => [
    tag`<b>${one.a}</b> ${prose(one.explanations?.a)}`,
    tag`<b>${one.b}</b> ${prose(one.explanations?.b)}`,
    ids(one),
  ]);
  return tag`<article><h3>${pairTitle(pair)}</h3>
<dl class="facts">${comparisonFacts(pair).map(([name, value]) => fact(name, value))}</dl>
${folded("Disagreements", [a, b, "Trace and span"], rows)}</article>`;
}

export function comparisonSection(comparison: Comparison): Markup {
  return tag`<section class="card"><h2>${comparisonTitle(comparison)}</h2>
${unpairedText(comparison).map((text) => tag`<p class="dim">${text}</p>`)}
${comparison.judges.map((pair) => pairArticle(comparison, pair))}</section>`;
}
