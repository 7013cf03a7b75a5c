// `allow = ["code"]` accepts a finding knowingly. What the API would refuse cannot be allowed.
import { knownMembers, type Draft } from "../draft";
import { error, type Problem } from "../problem";
import { didYouMean } from "../suggest";
import { aside, named, ours, say } from "../words";

/** Says that a scorer has a namesake in the workspace, which a run without the state cannot see. */
export const SHARED_NAME = "shared-name";

export const ALLOWABLE: readonly string[] = [
  "all-traffic",
  "attribute-as-variable",
  "blind-judge",
  "broken-expression",
  "dead-filter-term",
  "deprecated-model",
  "double-scoring",
  "encoded-file",
  "foreign-placeholder",
  "global-name",
  "hyphenated-name",
  "meaningless-expression",
  "nested-spans",
  "no-output",
  "not-an-attribute",
  "not-enterprise",
  "padded-label",
  "rarely-filled",
  "redacted-content",
  "scale-changed",
  SHARED_NAME,
  "unknown-model",
  "unknown-version",
  "unmanaged-setting",
  "unmapped-variable",
  "unread-content",
  "unsupported-pattern",
  "unusable-params",
];

type Allow = Draft<string[] | null> | undefined;

export function isAllowed(code: string, allow: Allow): boolean {
  return Array.isArray(allow) && allow.includes(code) && ALLOWABLE.includes(code);
}

/** Drops what is allowed, and tells of the rest how it can be. */
export function withoutAllowed(problems: Problem[], allow: Allow): Problem[] {
  return problems
    .filter(({ code }) => !isAllowed(code, allow))
    .map((problem) =>
      ALLOWABLE.includes(problem.code)
        ? {
            ...problem,
            detail: say`${problem.detail}\nIf it is meant, add "${ours(problem.code)}" to allow.`,
          }
        : problem,
    );
}

export function checkAllow(allow: Allow): Problem[] {
  return knownMembers(allow ?? [])
    .filter(([, code]) => !ALLOWABLE.includes(code))
    .map(([index, code]) =>
      error(
        "invalid-value",
        ["allow", index],
        say`${named(code, "This")} is not a check that can be allowed.${aside(didYouMean(String(code), ALLOWABLE))}`,
        say`These can: ${ours(ALLOWABLE.join(", "))}.`,
      ),
    );
}
