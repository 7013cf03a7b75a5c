// A test report for a pull request: a line for each judge, and the rest folded beneath.
import { clip, folded, htmlCode, words } from "../../shared/markdown/escape";
import { fit, GAP, type Item, type Section } from "../../shared/markdown/fit";
import { RANK, titled } from "../../shared/markdown/section";
import { plural } from "../../shared/words";
import { billText } from "../bill";
import type { JudgeResult, TestReport } from "../result";
import { caseGroups, caseLines, figureRows, remarksOf, summariesOf, type Summary } from "./words";

const MARKS = { bad: "❌", doubtful: "⚠️", good: "✅" };
/** Headlines are never cut, so there are few, and their texts are short. */
const MOST_HEADLINES = 8;
const LONGEST_NAME = 100;
const LONGEST_TEXT = 400;
/** Of each kind, so that one judge's cases leave room for the prompt's diff. */
const MOST_CASES = 25;
const ROOM = 60_000;

const name = (text: string): string => words(clip(text, LONGEST_NAME));
const safe = (text: string): string => words(clip(text, LONGEST_TEXT));
const line = ({ mood, lead, rest }: Summary): string => `${MARKS[mood]} **${lead}**: ${rest}`;

export function testHeadlines(report: TestReport): string[] {
  const summaries = summariesOf(report, name);
  const more = summaries.slice(MOST_HEADLINES);
  const failing = more.filter(({ mood }) => mood === "bad").length;
  return [
    ...(report.errors.length > 0
      ? [`${MARKS.bad} **The judge tests could not run**: see their errors below.`]
      : []),
    ...summaries.slice(0, MOST_HEADLINES).map(line),
    ...(more.length > 0 ? [`Below: ${plural(more.length, "more judge")}, ${failing} failing.`] : []),
  ];
}

function figuresItem(judge: JudgeResult): Item {
  const [head, ...rows] = figureRows(judge, name).map((cells) => `| ${cells.join(" | ")} |`);
  const rule = `|${" --- |".repeat(judge.before && judge.verdict !== "unchanged" ? 3 : 2)}`;
  // A note may start with a user's word, which must not start a line.
  const remarks = remarksOf(judge, safe).map((remark) => `- ${remark}`);
  const table = head ? [[head, rule, ...rows].join("\n")] : [];
  return { noun: "test figure", full: [...table, remarks.join("\n")].filter(Boolean).join(GAP) };
}

/** The ids are kept for as long as there is room, and the reasons go first. */
function caseItems(judge: JudgeResult): Item[] {
  return caseGroups(judge).flatMap(([title, cases]) => {
    const items = cases.slice(0, MOST_CASES).map((one): Item => {
      const [first, ...answers] = caseLines(one, judge, safe);
      const brief = `**${title}:** ${first}`;
      return { noun: "case", brief, full: [brief, ...answers].join("<br>") };
    });
    const rest = cases.slice(MOST_CASES, 5 * MOST_CASES).map(({ id }) => name(id));
    const more = `**${title}:** ${cases.length - MOST_CASES} more`;
    const list = `${more}: ${rest.join(", ")}${cases.length > 5 * MOST_CASES ? ", …" : "."}`;
    return rest.length > 0 ? [...items, { noun: "list of cases", brief: `${more}.`, full: list }] : items;
  });
}

export function testSections(report: TestReport): Section[] {
  const summaries = summariesOf(report, name);
  const list = (title: string, noun: string, rank: number, lines: string[]): Section =>
    titled(title, { rank, separator: GAP, items: lines.map((full) => ({ noun, full })) });
  return [
    list(
      "Errors of the judge tests",
      "error",
      RANK.grave,
      report.errors.map((it) => `${MARKS.bad} ${words(it)}`),
    ),
    list("More judges", "judge", RANK.changes, summaries.slice(MOST_HEADLINES).map(line)),
    ...summaries.flatMap(({ judge, title }): Section[] => {
      if (!judge) return [];
      const counts =
        judge.pValue === null
          ? `${judge.wrong.length} wrong`
          : `${judge.broken.length} broken, ${judge.fixed.length} fixed`;
      const frame = (body: string): string => folded(`Test of ${htmlCode(title)}: ${counts}`, body);
      return [{ rank: RANK.diffs, separator: GAP, items: [figuresItem(judge), ...caseItems(judge)], frame }];
    }),
    list(
      "Warnings of the judge tests",
      "warning",
      RANK.diffs,
      report.warnings.map((it) => `${MARKS.doubtful} ${words(it)}`),
    ),
  ];
}

/** The report on its own, within the size of a comment. */
export function renderTestsMarkdown(report: TestReport): string {
  const head = ["### Judge tests", ...testHeadlines(report)].join(GAP);
  const { parts, omitted, shortened } = fit(testSections(report), ROOM - head.length);
  const cut = omitted.size + shortened.size > 0 ? " Not all details fit here: `--format json` has them." : "";
  return [head, ...parts, `<sub>The tests took ${billText(report.bill)}.${cut}</sub>`].join(GAP);
}
