// Finds what the API takes in a filter and then never matches.
import { filterOf } from "../../parsed";
import { error, type Path, type Problem } from "../../problem";
import { nearest } from "../../suggest";
import { cleanText, quoted } from "../../text";
import { checkAttribute } from "../../checks/attribute";
import { excerpt } from "../../checks/excerpt";
import { ours, quote, say, type Words } from "../../words";

const KEYWORDS = ["AND", "OR", "NOT", "IN", "LIKE", "ILIKE", "EXISTS", "BETWEEN", "CONTAINS", "REGEXP"];
/** One slip, such as a sentence pasted as a filter, can yield a finding for every word. */
const MOST_FINDINGS = 10;
const THE_FILTER = say`the filter`;
const COMPARE = "Compare an attribute instead, as in app.tags CONTAINS 'refund'.";

export function checkFilter(title: Words, source: string, path: Path): Problem[] {
  const text = cleanText(source);
  const filter = filterOf(text);
  if (filter instanceof Error && filter.reason === "pattern") {
    const fix =
      "Mistral names no dialect, and we assume RE2, which has no lookaround or backreferences. Rewrite the pattern.";
    return [
      error(
        "unsupported-pattern",
        path,
        say`${title}: ${quote(filter.message, "the filter has a pattern that RE2 refuses.")}`,
        say`${excerpt(text, filter, THE_FILTER)}${ours(fix)}`,
      ),
    ];
  }
  if (filter instanceof Error) {
    const fix = text.trim() === "" ? "To select every span, leave the filter out." : "Correct the filter.";
    return [
      error(
        "filter-syntax",
        path,
        say`${title}: ${quote(filter.message, "the filter is not valid.")}`,
        say`${excerpt(text, filter, THE_FILTER)}${ours(fix)}`,
      ),
    ];
  }
  const problems: Problem[] = [];
  for (const term of filter.terms) {
    if (problems.length === MOST_FINDINGS) break;
    const where = (): Words => excerpt(text, term, THE_FILTER);
    if (term.kind === "comparison") {
      problems.push(...checkAttribute(title, term.key, path, where));
      continue;
    }
    const keyword = term.kind === "text" ? nearest(term.text.toUpperCase(), KEYWORDS) : undefined;
    const what =
      term.kind === "call"
        ? quote(`the call ${term.name}(…)`, "a call")
        : quote(`the free text ${quoted(term.text)}`, "free text");
    const fix = keyword ? quote(`Did you mean ${keyword}?`, COMPARE) : ours(COMPARE);
    const detail = say`${where()}The API takes it, but it matches no span. ${fix}`;
    problems.push(error("dead-filter-term", path, say`${title}: ${what} never matches.`, detail));
  }
  return problems;
}
