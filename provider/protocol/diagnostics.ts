import type { MessageInitShape } from "@bufbuild/protobuf";
import { isError, summaryOf, type Problem } from "../../src/domain/problem";
import type { DiagnosticSchema } from "./generated/plugin_pb";

export type Diagnostic = MessageInitShape<typeof DiagnosticSchema>;

export function diagnosticOf(problem: Problem): Diagnostic {
  const steps = problem.path.map((step) => ({
    selector:
      typeof step === "number"
        ? { case: "index" as const, value: BigInt(step) }
        : { case: "attribute" as const, value: step },
  }));
  return {
    severity: isError(problem) ? 1 : 2,
    summary: summaryOf(problem),
    detail: problem.detail,
    attribute: steps.length > 0 ? { steps } : undefined,
  };
}
