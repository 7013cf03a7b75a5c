// Our provider quotes names, prompts and filters in its diagnostics, and cannot know which are sensitive.
import { SENSITIVE } from "../summary";
import type { Diagnostic } from "../../../engine/diagnostic";
import { kindOf, Marked, storedResources, type PlanJson } from "../../../engine/plan-json";

/** A quotation may be cut anywhere, so any stretch of this many characters of a secret counts. */
const STRETCH = 6;

function sensitiveStrings(node: Marked): string[] {
  if (!node.sensitive) return [];
  if (typeof node.value === "string") return [node.value];
  return Object.keys(node.value ?? {}).flatMap((key) => sensitiveStrings(node.at(key)));
}

/** The values that a sensitive part of our resources is made from: variables, and what other providers hold. */
function secretsOf(plan: PlanJson): string[] {
  const declared = plan.configuration?.root_module?.variables ?? {};
  return [
    ...Object.entries(plan.variables ?? {}).map(
      ([name, { value }]) => new Marked(value, false, declared[name]?.sensitive),
    ),
    ...storedResources(plan)
      .filter(({ type }) => kindOf(type) === "other")
      .map(({ values, sensitive_values }) => new Marked(values, false, sensitive_values)),
  ].flatMap(sensitiveStrings);
}

function stretchesOf(text: string): string[] {
  return Array.from({ length: Math.max(0, text.length - STRETCH + 1) }, (_, at) =>
    text.slice(at, at + STRETCH),
  );
}

function hide(text: string, secret: Set<string>): string {
  let result = "";
  let shownUpTo = 0;
  stretchesOf(text).forEach((stretch, at) => {
    if (!secret.has(stretch)) return;
    if (at >= shownUpTo) result += text.slice(shownUpTo, at) + SENSITIVE;
    shownUpTo = at + STRETCH;
  });
  return result + text.slice(shownUpTo);
}

/** The engine keeps secrets out of its own diagnostics. */
export function withoutSecrets(diagnostics: Diagnostic[], plan: PlanJson | null): Diagnostic[] {
  if (!plan || diagnostics.every(({ code }) => code === null)) return diagnostics;
  // Indentation is no secret, and hiding it would hide every caret's place.
  const secret = new Set(
    secretsOf(plan)
      .flatMap(stretchesOf)
      .filter((stretch) => stretch.trim() !== ""),
  );
  return diagnostics.map((it) =>
    it.code === null ? it : { ...it, message: hide(it.message, secret), detail: hide(it.detail, secret) },
  );
}
