// A finding blocks the write that would send it, and no other. So a retired model, or a check that a later
// release adds, never stops an unrelated change.
import { isDeepStrictEqual } from "node:util";
import { ALLOWABLE } from "./checks/allow";
import type { Fact, Sent } from "./diff";
import { withoutNulls } from "./nulls";
import { isError, type Problem } from "./problem";
import { say, type Words } from "./words";

/** Whether a value is one that the diff cannot read. `ignore_changes` may hand back what only the workspace can hold. */
export function isMalformed(findings: Problem[], config: object, prior: object | null): boolean {
  const at = (values: object, { path }: Problem): unknown => withoutNulls(values[path[0] as never]);
  return findings.some(
    (it) => it.code === "invalid-value" && !(prior && isDeepStrictEqual(at(config, it), at(prior, it))),
  );
}

/** For those who see no state: whether it stops a plan even if the object is deployed with it. */
export function isRefused(problem: Problem): boolean {
  return isError(problem) && !ALLOWABLE.includes(problem.code);
}

export function asWarning(problem: Problem, why: Words): Problem {
  return isError(problem)
    ? { ...problem, severity: "warning", detail: say`${problem.detail}\n${why}` }
    : problem;
}

/** `facts` say which field of the request carries each attribute. */
export function blockingOnlyWhatIsSent(findings: Problem[], facts: Fact[], sent: Sent): Problem[] {
  return findings.map((finding) => {
    const fields = facts.flatMap(({ path, sentAs }) => (path[0] === finding.path[0] ? sentAs : []));
    return fields.length === 0 || fields.some((field) => sent[field])
      ? finding
      : asWarning(finding, say`This plan does not send it. It will stop the first one that does.`);
  });
}
