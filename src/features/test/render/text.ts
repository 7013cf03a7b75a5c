// A test report for a terminal.
import type { Colors } from "picocolors/types";
import { clip } from "../../shared/markdown/escape";
import { printableLine } from "../../shared/printable";
import { indent } from "../../shared/words";
import { billText } from "../bill";
import type { JudgeResult, TestReport } from "../result";
import { caseGroups, caseLines, figureRows, remarksOf, summariesOf } from "./words";

const MOST_CASES = 20;
const LONGEST_TEXT = 500;

const safe = (text: string): string => printableLine(clip(text, LONGEST_TEXT));

function tableLines(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]!))
      .join("   ")
      .trimEnd(),
  );
}

function detailLines(judge: JudgeResult, colors: Colors): string[] {
  const groups = caseGroups(judge).flatMap(([title, cases]) => {
    const lines = cases.slice(0, MOST_CASES).flatMap((one) => {
      const [first, ...answers] = caseLines(one, judge, safe);
      return [first!, ...indent(answers.map(colors.dim))];
    });
    const more =
      cases.length > MOST_CASES ? [`and ${cases.length - MOST_CASES} more, which --format json lists`] : [];
    return [`${title}:`, ...indent([...lines, ...more])];
  });
  return [...tableLines(figureRows(judge, safe)), ...remarksOf(judge, safe), ...groups];
}

export function errorParagraphs({ errors }: TestReport, colors: Colors): string[] {
  return errors.map((error) => `${colors.red("Error:")} ${printableLine(error)}`);
}

/** All but the errors. */
export function testParagraphs(report: TestReport, colors: Colors): string[] {
  const paint = { bad: colors.red, doubtful: colors.yellow, good: colors.green };
  const summaries = summariesOf(report, safe);
  return [
    ...summaries.map(({ mood, lead, rest, judge }) =>
      [`${colors.bold(paint[mood](lead))}: ${rest}`, ...indent(judge ? detailLines(judge, colors) : [])].join(
        "\n",
      ),
    ),
    ...report.warnings.map((warning) => `${colors.yellow("Warning:")} ${printableLine(warning)}`),
    ...(report.judges.length > 0 ? [colors.dim(`The tests took ${billText(report.bill)}.`)] : []),
    ...(summaries.length + report.errors.length === 0 ? ["No judge changes, so none was tested."] : []),
  ];
}
