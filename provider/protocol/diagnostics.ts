import type { MessageInitShape } from "@bufbuild/protobuf";
import { detailOf, isError, summaryOf, type Problem } from "../../src/model/problem";
import type { DiagnosticSchema } from "./generated/plugin_pb";

export type Diagnostic = MessageInitShape<typeof DiagnosticSchema>;

export function diagnosticOf(problem: Problem, detail = detailOf(problem)): Diagnostic {
  // The engines follow a longer path through nested blocks only. With ours they would point at the whole resource.
  const steps = problem.path
    .slice(0, 1)
    .map((step) => ({ selector: { case: "attribute" as const, value: String(step) } }));
  return {
    severity: isError(problem) ? 1 : 2,
    summary: summaryOf(problem),
    detail,
    attribute: steps.length > 0 ? { steps } : undefined,
  };
}
