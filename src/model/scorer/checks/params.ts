// Finds params that the scorer route stores and a judge call cannot use.
import type { Fields } from "../../draft";
import { error, warning, type Problem } from "../../problem";
import type { Params } from "../requests";
import { say, type Words } from "../../words";

const CODE = "unusable-params";
/** The JSON around a score and its reason takes about this many. */
const FEWEST_TOKENS = 10;

export function checkParams(title: Words, { temperature, top_p, max_tokens }: Fields<Params>): Problem[] {
  const problems: Problem[] = [];
  if (temperature === 0 && typeof top_p === "number" && top_p < 1) {
    const message = say`${title}: the chat API refuses temperature 0 with a top_p below 1.`;
    const fix = "Every judge call would fail. Set top_p to 1, or raise the temperature.";
    problems.push(error(CODE, ["params", "top_p"], message, fix));
  }
  if (typeof max_tokens === "number" && max_tokens < FEWEST_TOKENS) {
    const message = say`${title}: max_tokens leaves no room for the judge's reply.`;
    const fix = "The reply is JSON with a score and a reason. Raise max_tokens, or leave it out.";
    problems.push((max_tokens === 0 ? error : warning)(CODE, ["params", "max_tokens"], message, fix));
  }
  return problems;
}
