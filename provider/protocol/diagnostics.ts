import type { MessageInitShape } from "@bufbuild/protobuf";
import { detailOf, isError, pathWords, quotesOf, type Problem } from "../../src/model/problem";
import { textIn, type View } from "../../src/model/words";
import type { DiagnosticSchema } from "./generated/plugin_pb";

export type Diagnostic = MessageInitShape<typeof DiagnosticSchema>;

/** The engine prints and logs a diagnostic as it comes, whatever is sensitive. */
const idsAlone: View = ({ isId }) => isId === true;

function plainDetail(problem: Problem): string {
  return [
    detailOf(problem, idsAlone),
    problem.path.length > 1 && `The fault is at ${textIn(idsAlone, pathWords(problem.path))}.`,
    quotesOf(problem).some((it) => !idsAlone(it) && String(it.from) !== "name") &&
      "Values are left out, since they may be sensitive. The evalform CLI quotes those that are not.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function diagnosticOf(problem: Problem, detail = plainDetail(problem)): Diagnostic {
  // The engines follow a longer path through nested blocks only. With ours they would point at the whole resource.
  const steps = problem.path
    .slice(0, 1)
    .map((step) => ({ selector: { case: "attribute" as const, value: String(step) } }));
  return {
    severity: isError(problem) ? 1 : 2,
    summary: `${problem.code}: ${textIn(idsAlone, problem.message)}`,
    detail,
    attribute: steps.length > 0 ? { steps } : undefined,
  };
}
