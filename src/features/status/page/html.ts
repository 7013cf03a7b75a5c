// The status as one page that loads nothing.
import escapeHtml from "escape-html";
import { createHash } from "node:crypto";
import { printable } from "../../shared/printable";
import { chartsOf, type ChartSpec } from "./charts";
import type { JudgeStatus, LiveEvalStatus, SpanResult, StatusReport } from "../result";
import { STYLE } from "./style";
import * as words from "../words";

type Markup = { markup: string };
type Content = Markup | string | number | Content[];

function markupOf(content: Content): string {
  if (Array.isArray(content)) return content.map(markupOf).join("");
  return typeof content === "object" ? content.markup : escapeHtml(printable(String(content)));
}

/** Escapes every value but the result of another `tag`. */
function tag(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return { markup: String.raw({ raw: parts }, ...values.map(markupOf)) };
}

const badge = (text: string, tone: string): Markup => tag`<span class="badge ${tone}">${text}</span>`;
const fact = (name: string, value: Content, tone = ""): Markup =>
  tag`<div><dt>${name}</dt><dd class="${tone}">${value}</dd></div>`;
const volumeOf = ({ scores }: JudgeStatus): string => (scores ? words.number(scores.count) : words.UNKNOWN);

function stateBadge(judge: JudgeStatus): Markup {
  return badge(
    words.stateText(judge),
    judge.state === "scoring" ? "good" : judge.state === "no-scores" ? "bad" : "dim",
  );
}

function tiles(report: StatusReport): Markup {
  const { running, stale, silent } = words.totalsOf(report);
  const judges = words.judgesOf(report);
  const scores = judges.reduce((total, judge) => total + (judge.scores?.count ?? NaN), 0);
  const orUnknown = (count: number, unsure: boolean): Content =>
    unsure && count === 0 ? words.UNKNOWN : count;
  return tag`<dl class="tiles">${[
    fact("Live evals running", `${running} of ${report.live_evals.length}`),
    fact("Scores", Number.isNaN(scores) ? words.UNKNOWN : words.number(scores)),
    fact(
      "Judges missing scores",
      orUnknown(
        silent,
        judges.some(({ state }) => state === "unknown"),
      ),
      silent ? "bad" : "",
    ),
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
    judges.map(
      (
        judge,
      ) => tag`<tr><td><a href="#live-eval-${place}">${name}</a><td>${judge.name}<td>${stateBadge(judge)}
<td class="tight ${judge.stale ? "warn" : ""}">${words.versionText(judge)}<td class="figure">${volumeOf(judge)}
<td class="figure">${words.coverageText(judge)}<td>${words.resultText(judge)}`,
    ),
  );
  return tag`<div class="card scroll"><table><tr><th>Live eval<th>Judge<th>State<th>Version
<th class="figure">Scores<th class="figure">Coverage<th>Result${rows}</table></div>`;
}

function figure({ title, config }: ChartSpec): Markup {
  const drawing =
    typeof config === "string"
      ? tag`<p class="dim">${config}</p>`
      : tag`<canvas role="img" aria-label="${title}" data-chart="${JSON.stringify(config)}"></canvas>`;
  return tag`<figure><figcaption>${title}</figcaption><div>${drawing}</div></figure>`;
}

function resultsTable(results: SpanResult[]): Markup {
  const rows = results.map(
    (
      result,
    ) => tag`<tr><td class="tight">${words.moment(result.time)}<td>${result.score}<td class="prose">${result.explanation}<td>${result.conversation_id}
<td class="tight dim"><code>${result.trace_id}<br>${result.span_id}</code>`,
  );
  return tag`<details><summary>Newest results (${results.length})</summary><div class="scroll"><table>
<tr><th>Time, UTC<th>Score<th>Explanation<th>Conversation<th>Trace and span${rows}</table></div></details>`;
}

function judgeArticle(report: StatusReport, { selected }: LiveEvalStatus, judge: JudgeStatus): Markup {
  const { scores } = judge;
  const result = words.resultText(judge);
  return tag`<article><h3>${judge.name} ${stateBadge(judge)}</h3>
<dl class="facts">${[
    fact("Version", words.versionText(judge), judge.stale ? "warn" : ""),
    fact("Scores", volumeOf(judge)),
    result && fact("Result", result),
    fact("Coverage", words.coverageText(judge)),
    fact("Sampling", words.samplingText(judge)),
    fact("Result name", tag`<code>${judge.evaluation_name}</code>`),
  ]}</dl>
${words.remarksOn(judge).map((remark) => tag`<p class="${judge.state === "no-scores" ? "bad" : "dim"}">${remark}</p>`)}
${scores?.count ? tag`<div class="charts">${chartsOf(report, selected, judge, scores).map(figure)}</div>` : ""}
${scores?.detail?.newest.length ? resultsTable(scores.detail.newest) : ""}</article>`;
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
${liveEval.judges.map((judge) => judgeArticle(report, liveEval, judge))}</section>`;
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
