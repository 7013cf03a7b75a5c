// The status as one page that loads nothing.
import { sum } from "d3-array";
import { createHash } from "node:crypto";
import { chartsOf, type ChartSpec } from "./charts";
import { historyOf, resultText } from "../render/figures";
import {
  isFailing,
  judgesOf,
  periodsOf,
  type JudgeStatus,
  type LiveEvalStatus,
  type StatusReport,
} from "../result";
import { badge, fact, table, tag, type Content, type Markup } from "./markup";
import { comparisonSection, exampleTables, historyTable, movedCell } from "./tables";
import { STYLE } from "./style";
import * as words from "../render/words";

const volumeOf = ({ scores }: JudgeStatus): string => (scores ? words.number(scores.count) : words.UNKNOWN);

function stateBadge(judge: JudgeStatus): Markup {
  return badge(words.stateText(judge), judge.state === "scoring" ? "good" : isFailing(judge) ? "bad" : "dim");
}

function tiles(report: StatusReport): Markup {
  const { running, stale, silent, degraded, unknown } = words.totalsOf(report);
  const judges = judgesOf(report);
  const scores = judges.every((judge) => judge.scores)
    ? sum(judges.flatMap(periodsOf), ({ count }) => count) + sum(judges, (judge) => judge.unsure_scores)
    : null;
  const orUnknown = (count: number, unsure: boolean): Content =>
    unsure && count === 0 ? words.UNKNOWN : count;
  return tag`<dl class="tiles">${[
    fact("Live evals running", `${running} of ${report.live_evals.length}`),
    fact("Scores in the window", scores === null ? words.UNKNOWN : words.number(scores)),
    fact("Judges missing scores", orUnknown(silent + degraded, unknown > 0), silent + degraded ? "bad" : ""),
    fact(
      "Outdated judges",
      orUnknown(
        stale,
        judges.some((judge) => judge.stale === null),
      ),
      stale ? "warn" : "",
    ),
  ]}</dl>`;
}

function overview({ live_evals }: StatusReport): Markup {
  const rows = live_evals.flatMap(({ name, judges }, place) =>
    judges.map((judge) => {
      const [last] = historyOf(judge);
      return [
        tag`<a href="#live-eval-${place}">${name}</a>`,
        judge.name,
        stateBadge(judge),
        tag`<span class="tight ${judge.stale ? "warn" : ""}">${words.versionText(judge)}</span>`,
        volumeOf(judge),
        words.coverageText(judge),
        resultText(judge.scores, judge.output_spec),
        last ? movedCell(last) : "",
      ];
    }),
  );
  const titles = [
    "Live eval",
    "Judge",
    "State",
    "Version",
    "Scores",
    "Coverage",
    "Result",
    "At the last change",
  ];
  return tag`<div class="card">${table(titles, rows)}</div>`;
}

function figure({ title, config }: ChartSpec): Markup {
  const drawing =
    typeof config === "string"
      ? tag`<p class="dim">${config}</p>`
      : tag`<canvas role="img" aria-label="${title}" data-chart="${JSON.stringify(config)}"></canvas>`;
  return tag`<figure><figcaption>${title}</figcaption><div>${drawing}</div></figure>`;
}

function judgeArticle(report: StatusReport, judge: JudgeStatus): Markup {
  const result = resultText(judge.scores, judge.output_spec);
  const charts = chartsOf(report, judge);
  return tag`<article><h3>${judge.name} ${stateBadge(judge)}</h3>
<dl class="facts">${[
    fact("Version", words.versionText(judge), judge.stale ? "warn" : ""),
    fact("Scores", volumeOf(judge)),
    result && fact("Result", result),
    fact("Coverage", words.coverageText(judge)),
    fact("Sampling", words.samplingText(judge)),
    fact("Model", words.configText(judge)),
    fact("Result name", tag`<code>${judge.evaluation_name}</code>`),
  ]}</dl>
${words.remarksOn(judge).map((remark) => tag`<p class="${isFailing(judge) ? "bad" : "dim"}">${remark}</p>`)}
${historyTable(judge)}
${charts.length > 0 ? tag`<div class="charts">${charts.map(figure)}</div>` : ""}
${exampleTables(judge)}</article>`;
}

function liveEvalSection(report: StatusReport, liveEval: LiveEvalStatus, place: number): Markup {
  const filters = liveEval.filters.map((filter, index) => [
    index ? " or " : "",
    filter ? tag`<code>${filter}</code>` : "every span",
  ]);
  const changed = liveEval.updated_at ? ` · Last changed ${words.moment(liveEval.updated_at)}` : "";
  return tag`<section class="card" id="live-eval-${place}">
<h2>${liveEval.name} ${liveEval.enabled ? badge("running", "good") : badge("paused", "warn")}</h2>
<p class="dim">${filters} · Spans selected: ${words.selectedText(liveEval, report)}${changed}</p>
${liveEval.judges.map((judge) => judgeArticle(report, judge))}</section>`;
}

/** `script` is the bundle of browser.ts. */
export function renderStatusHtml(report: StatusReport, script: string): string {
  const title = report.workspace ? `Live evals in ${report.workspace}` : "Live evals";
  const notes = report.notes.map((note) => tag`<p class="card">${note}</p>`);
  const body =
    report.live_evals.length === 0
      ? [
          tag`<div class="card empty"><h2>${words.NO_LIVE_EVALS}</h2><p class="dim">Declare one and run <code>evalform apply</code>.</p></div>`,
          notes,
        ]
      : [
          tiles(report),
          notes,
          overview(report),
          report.comparison ? comparisonSection(report.comparison) : "",
          report.live_evals.map((liveEval, place) => liveEvalSection(report, liveEval, place)),
        ];
  const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return tag`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(script)}">
<title>${title}</title><style>${{ markup: STYLE }}</style>
<header><h1>${title}</h1><p class="dim">${words.windowText(report)}</p></header>
<main>${body}</main>
<footer class="dim">Written by <code>evalform status</code>. Explanations may quote your users, so share this page with care.</footer>
<script>${{ markup: script }}</script></html>
`.markup;
}
