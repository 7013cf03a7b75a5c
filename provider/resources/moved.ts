// Stops a write whose plan is out of date.
import { error } from "../../src/model/problem";
import { Failure } from "../framework/resource";

/** `what` is a whole clause, as in `Scorer "Tone" has changed`. */
export function movedSincePlan(what: string): Failure {
  const fix = "Nothing more was written to it. Plan again to see what would happen now.";
  return new Failure(error("moved-since-plan", [], `${what} since the plan was made.`, fix));
}
