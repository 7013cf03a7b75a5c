// Stops a write whose plan is out of date.
import { error } from "../../src/model/problem";
import { say, type Words } from "../../src/model/words";
import { Failure } from "../framework/resource";

/** `what` is a whole clause, as in `Scorer "Tone" has changed`. */
export function movedSincePlan(what: Words): Failure {
  const fix = "Nothing more was written to it. Plan again to see what would happen now.";
  return new Failure(error("moved-since-plan", [], say`${what} since the plan was made.`, fix));
}
