// Finds what the API takes in a filter and then never matches.
import { filterOf } from "../../parsed";
import { error, type Path, type Problem } from "../../problem";
import { nearest } from "../../suggest";
import { cleanText, quoted } from "../../text";
import { checkAttribute } from "../../checks/attribute";
import { excerpt } from "../../checks/excerpt";

const KEYWORDS = ["AND", "OR", "NOT", "IN", "LIKE", "ILIKE", "EXISTS", "BETWEEN", "CONTAINS", "REGEXP"];
/** One slip, such as a sentence pasted as a filter, can yield a finding for every word. */
const MOST_FINDINGS = 10;

export function checkFilter(title: string, source: string, path: Path): Problem[] {
  const text = cleanText(source);
  const filter = filterOf(text);
  if (filter instanceof Error && filter.reason === "pattern") {
    const fix =
      "Mistral names no dialect, and we assume RE2, which has no lookaround or backreferences. Rewrite the pattern.";
    return [
      error(
        "unsupported-pattern",
        path,
        `${title}: ${filter.message}`,
        excerpt(text, filter, "the filter") + fix,
      ),
    ];
  }
  if (filter instanceof Error) {
    const fix = text.trim() === "" ? "To select every span, leave the filter out." : "Correct the filter.";
    return [
      error("filter-syntax", path, `${title}: ${filter.message}`, excerpt(text, filter, "the filter") + fix),
    ];
  }
  const problems: Problem[] = [];
  for (const term of filter.terms) {
    if (problems.length === MOST_FINDINGS) break;
    const where = (): string => excerpt(text, term, "the filter");
    if (term.kind === "comparison") {
      problems.push(...checkAttribute(title, term.key, path, where));
      continue;
    }
    const keyword = term.kind === "text" ? nearest(term.text.toUpperCase(), KEYWORDS) : undefined;
    const what = term.kind === "call" ? `the call ${term.name}(…)` : `the free text ${quoted(term.text)}`;
    const fix = keyword
      ? `Did you mean ${keyword}?`
      : "Compare an attribute instead, as in app.tags CONTAINS 'refund'.";
    const detail = `${where()}The API takes it, but it matches no span. ${fix}`;
    problems.push(error("dead-filter-term", path, `${title}: ${what} never matches.`, detail));
  }
  return problems;
}
