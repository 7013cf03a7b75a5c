// The status for a terminal.
import type { Colors } from "picocolors/types";
import { printableLine } from "../../shared/printable";
import { indent, plural } from "../../shared/words";
import {
  isFailing,
  type Comparison,
  type JudgeComparison,
  type JudgeStatus,
  type LiveEvalStatus,
  type StatusReport,
} from "../result";
import { comparisonFacts, comparisonTitle, pairTitle, unpairedText } from "./comparison";
import { historyOf, resultText } from "./figures";
import * as words from "./words";

const LISTED_DISAGREEMENTS = 10;

const fact = (name: string, value: string): string => `${name.padEnd(9)} ${value}`;

function judgeLines(judge: JudgeStatus, colors: Colors): string[] {
  const tint = isFailing(judge) ? colors.red : judge.state === "scoring" ? colors.green : colors.dim;
  const version = (judge.stale ? colors.yellow : String)(words.versionText(judge));
  const volume = judge.scores ? words.number(judge.scores.count) : words.UNKNOWN;
  const facts = [
    fact("scores", [volume, resultText(judge.scores, judge.output_spec)].filter(Boolean).join(": ")),
    ...historyOf(judge).flatMap(({ at, moved, count, result }) => [
      fact("changed", `${at}: ${moved}`),
      fact("earlier", `${count}: ${result}`),
    ]),
    fact("coverage", `${words.coverageText(judge)}, sampling ${words.samplingText(judge)}`),
    fact("model", words.configText(judge)),
    fact("results", judge.evaluation_name),
    ...words.remarksOn(judge),
  ];
  return [
    `  ${printableLine(judge.name)} ${version}: ${tint(words.stateText(judge))}`,
    ...facts.map((fact) => `    ${printableLine(fact)}`),
  ];
}

function liveEvalText(liveEval: LiveEvalStatus, report: StatusReport, colors: Colors): string {
  const state = liveEval.enabled ? "running" : colors.yellow("paused");
  return [
    `${colors.bold(printableLine(liveEval.name))}: ${state}, spans selected: ${words.selectedText(liveEval, report)}`,
    ...liveEval.judges.flatMap((judge) => judgeLines(judge, colors)),
  ].join("\n");
}

function pairLines(pair: JudgeComparison): string[] {
  const listed = pair.disagreements
    .slice(0, LISTED_DISAGREEMENTS)
    .map(({ trace_id, span_id, a, b }) => `trace ${trace_id} span ${span_id}: ${a} → ${b}`);
  const facts = comparisonFacts(pair).map(([name, value]) => fact(name, value));
  return [pairTitle(pair), ...indent([...facts, ...indent(listed)])];
}

function comparisonText(comparison: Comparison, colors: Colors): string {
  const lines = [...comparison.judges.flatMap(pairLines), ...unpairedText(comparison)];
  return [colors.bold(printableLine(comparisonTitle(comparison))), ...indent(lines.map(printableLine))].join(
    "\n",
  );
}

function summary(report: StatusReport): string {
  if (report.live_evals.length === 0) return words.NO_LIVE_EVALS;
  const { running, stale, silent, degraded, unknown } = words.totalsOf(report);
  const parts = [
    `${running} of ${plural(report.live_evals.length, "live eval")} running`,
    stale && `${plural(stale, "judge")} behind the latest version`,
    silent && `${plural(silent, "judge")} missing scores`,
    degraded && `${plural(degraded, "judge")} degraded`,
    unknown && `${plural(unknown, "judge")} unknown`,
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

export function renderStatusText(report: StatusReport, colors: Colors): string {
  return [
    `${printableLine(report.workspace ?? "Workspace")}, ${words.windowText(report)}`,
    ...report.live_evals.map((liveEval) => liveEvalText(liveEval, report, colors)),
    ...(report.comparison ? [comparisonText(report.comparison, colors)] : []),
    [colors.bold(summary(report)), ...report.notes.map((note) => `Note: ${printableLine(note)}`)].join("\n"),
  ].join("\n\n");
}
