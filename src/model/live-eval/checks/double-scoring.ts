// Finds one scorer on the same spans through two live evals of a stack.
import { isKnown, knownMembers, UNKNOWN, type Fields } from "../../draft";
import { filterOf } from "../../parsed";
import { warning, type Problem } from "../../problem";
import type { LiveEvalInput, SelectorState } from "../declaration";
import { compareText, normalText } from "../../text";
import { isAllowed, withoutAllowed } from "../../checks/allow";
import { titleOf } from "../../checks/limits";
import { scorerIdentity, scorerTitle } from "./index";
import { joined, quote, say, type Words } from "../../words";

/** The conditions of one selector, all of which a span must meet. */
type Conditions = string[];

function conditionsOf(selectors: SelectorState[]): Conditions[] {
  return selectors.flatMap(({ filter }) => {
    if (filter == null) return [[]];
    const parsed = filterOf(normalText(filter));
    return parsed instanceof Error ? [] : [parsed.conjuncts];
  });
}

/** Overlap is certain where one selector only narrows the other. */
function overlap(a: Conditions, b: Conditions): boolean {
  return a.every((term) => b.includes(term)) || b.every((term) => a.includes(term));
}

/** Either of two may be the one that reports, and the message must be the same. */
function anyTitle(name: unknown, standIn: string): Words {
  return quote(String(titleOf("Live eval", name)), standIn, { liveEval: String(name) });
}

export class DoubleScoring {
  private readonly byScorer = new Map<string, { name: unknown; selectors: Conditions[] }[]>();

  /** Compares a running live eval with those added before it. Allowing the code on either of two is enough. */
  add({ name, selectors: given, definitions, allow }: Fields<LiveEvalInput>): Problem[] {
    if (!isKnown<SelectorState[]>(given) || isAllowed("double-scoring", allow)) return [];
    const selectors = conditionsOf(given);
    const problems = knownMembers(definitions).flatMap(([index, { scorer }]) => {
      const identity = scorerIdentity(scorer);
      if (scorer === UNKNOWN || identity === undefined) return [];
      const others = this.byScorer.get(identity) ?? [];
      const other = others.find(
        (it) => it.selectors !== selectors && it.selectors.some((a) => selectors.some((b) => overlap(a, b))),
      );
      others.push({ name, selectors });
      this.byScorer.set(identity, others);
      if (!other) return [];
      const both = [name, other.name]
        .sort((a, b) => compareText(String(a), String(b)))
        .map((it, place) => anyTitle(it, place === 0 ? "One live eval" : "another"));
      const message = say`${joined(both, " and ")} both run ${scorerTitle(scorer, index)} on the same spans.`;
      const fix =
        "Those spans are judged, and billed, twice. Narrow one filter, or detach the scorer from one.";
      return warning("double-scoring", ["definitions", index, "scorer"], message, fix);
    });
    return withoutAllowed(problems, allow);
  }
}
