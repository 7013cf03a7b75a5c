// The plan for a pull request. All of the user's text in it stays text, and it always fits one comment.
import { isFailure } from "../../../engine/diagnostic";
import { changeTables, outsideChanges, promptDiffs } from "./changes";
import { versions } from "./versions";
import { clip, code, words } from "../../shared/markdown/escape";
import { fit, GAP, type Fitted } from "../../shared/markdown/fit";
import { errors, risks, secondPlans, warnings } from "./notices";
import type { PlanReport } from "../report";
import { changesOf, countsText, leavesLiveEvals, LEFT_BEHIND, partialText } from "../summary";
import { plural } from "../../shared/words";

const COMMENT_LIMIT = 65_536;
/** For the line that says what was cut, and for the hidden first line of `evalform comment`. */
const RESERVE = 1000;
const LONGEST_TITLE = 100;

const GLOSSARY =
  "A scorer is an LLM judge. A live eval runs scorers on production traffic, and a re-pin moves it to a newer version of one.";

function outcome(report: PlanReport, risky: boolean): string {
  if (report.digest === null) {
    const count = report.stacks.flatMap(({ diagnostics }) => diagnostics.filter(isFailure)).length;
    return `❌ The plan failed with ${plural(count, "error")}`;
  }
  const counts = countsText(changesOf(report));
  if (report.partial) return `⚠️ Partial plan: ${counts || "no changes"}`;
  if (leavesLiveEvals(report)) return `⚠️ ${counts || LEFT_BEHIND}`;
  if (counts) return `${risky ? "⚠️" : "📝"} ${counts}`;
  return report.stacks.some(({ secondPlan }) => secondPlan.length > 0)
    ? "⏳ No changes yet"
    : "✅ No changes";
}

function place({ stacks, commit }: PlanReport, folder: string): string {
  const byId = new Map(stacks.flatMap(({ workspaces }) => workspaces.map(({ id, name }) => [id, name])));
  const names = [...byId.values()].map((name) => words(clip(name, LONGEST_TITLE)));
  const workspaces = names.length > 2 ? plural(names.length, "workspace") : names.join(" and ");
  return [
    workspaces && ` in ${workspaces}`,
    folder && ` · ${code(clip(folder, LONGEST_TITLE))}`,
    commit && ` · commit ${code(commit.slice(0, 7))}`,
  ].join("");
}

function footer(report: PlanReport): string {
  if (report.digest === null) return "<sub>evalform applies nothing until the errors are fixed.</sub>";
  const glossary = changesOf(report).length > 0 ? `${GLOSSARY}<br>` : "";
  return `<sub>${glossary}Planned by evalform. Digest: ${code(report.digest)}</sub>`;
}

function cutNotice({ omitted, shortened }: Fitted): string[] {
  const sentence = (lead: string, counts: Map<string, number>): string =>
    counts.size > 0 ? `${lead}: ${[...counts].map(([noun, count]) => plural(count, noun)).join(", ")}. ` : "";
  const cuts = sentence("Not shown", omitted) + sentence("Shown without details", shortened);
  if (!cuts) return [];
  // Rows of the table go before deletes do, so this covers those too.
  const grave = omitted.has("error") || omitted.has("change");
  const lead = grave ? "Do not approve from this comment alone." : "This plan is too long to show whole.";
  return [
    `> **${lead}** ${cuts}\`evalform plan\` prints all of it, as does the log of \`evalform comment\`.`,
  ];
}

/** `folder` tells apart the plans of a repository that has several. */
export function renderMarkdown(report: PlanReport, folder = ""): string {
  const { supplements = [] } = report;
  const risky = risks(report);
  const title = `### ${outcome(report, risky.items.length > 0)}${place(report, folder)}`;
  const partial = partialText(report, (address) => code(clip(address, LONGEST_TITLE)));
  const verdict = [title, ...(partial ? [partial] : []), ...supplements.flatMap((it) => it.headlines())].join(
    GAP,
  );
  const foot = footer(report);
  const sections = [
    errors(report),
    risky,
    secondPlans(report),
    ...changeTables(report),
    versions(report),
    ...supplements.flatMap((it) => it.sections()),
    outsideChanges(report),
    warnings(report),
    promptDiffs(report),
  ];
  const fitted = fit(sections, COMMENT_LIMIT - RESERVE - verdict.length - foot.length);
  return [verdict, ...cutNotice(fitted), ...fitted.parts, foot].join(GAP);
}
