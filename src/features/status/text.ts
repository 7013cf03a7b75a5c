// The status for a terminal.
import type { Colors } from "picocolors/types";
import { printableLine } from "../shared/printable";
import { plural } from "../shared/words";
import type { JudgeStatus, LiveEvalStatus, StatusReport } from "./result";
import * as words from "./words";

function judgeLines(judge: JudgeStatus, colors: Colors): string[] {
  const tint =
    judge.state === "no-scores" ? colors.red : judge.state === "scoring" ? colors.green : colors.dim;
  const version = (judge.stale ? colors.yellow : String)(words.versionText(judge));
  const volume = judge.scores ? words.number(judge.scores.count) : words.UNKNOWN;
  const facts = [
    `scores    ${[volume, words.resultText(judge)].filter(Boolean).join(": ")}`,
    `coverage  ${words.coverageText(judge)}, sampling ${words.samplingText(judge)}`,
    `results   ${judge.evaluation_name}`,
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

function summary(report: StatusReport): string {
  if (report.live_evals.length === 0) return words.NO_LIVE_EVALS;
  const { running, stale, silent } = words.totalsOf(report);
  const parts = [
    `${running} of ${plural(report.live_evals.length, "live eval")} running`,
    stale && `${plural(stale, "judge")} behind the latest version`,
    silent && `${plural(silent, "judge")} missing scores`,
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

export function renderStatusText(report: StatusReport, colors: Colors): string {
  return [
    `${printableLine(report.workspace ?? "Workspace")}, ${words.windowText(report)}`,
    ...report.live_evals.map((liveEval) => liveEvalText(liveEval, report, colors)),
    [colors.bold(summary(report)), ...report.notes.map((note) => `Note: ${printableLine(note)}`)].join("\n"),
  ].join("\n\n");
}
