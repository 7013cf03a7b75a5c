// Makes synth fail, with the construct's path, on the mistakes that it can see.
import { Annotations, Token, type TerraformElement, type TerraformStack } from "cdktf";
import type { IConstruct } from "constructs";
import { appendFileSync } from "node:fs";
import { FINDINGS_VARIABLE } from "../engine/plugin/hosting";
import { isRefused } from "../model/blocking";
import { UNKNOWN, type Draft } from "../model/draft";
import { isError, summaryOf, type Problem } from "../model/problem";
import { didYouMean } from "../model/suggest";
import { wholeText } from "../model/words";

/** In the form in which cdktf lists validation errors. */
export function mistake(construct: IConstruct, message: string): Error {
  return new Error(`[${construct.node.path}] ${message}`);
}

/** Apps mostly run without a type check, where `filters` for `filter` would silently select every span. */
export function refuseUnknownKeys<T extends object>(
  construct: IConstruct,
  props: T | undefined,
  known: readonly (keyof T & string)[],
): void {
  const stray = Object.keys(props ?? {}).find((key) => !known.includes(key as keyof T & string));
  if (stray === undefined) return;
  const hint = didYouMean(stray, known) || ` There are: ${known.join(", ")}.`;
  throw mistake(construct, `There is no property "${stray}".${hint}`);
}

/** The value as the provider would see it while all tokens are unknown. The plan checks those. */
export function draftOf<T>(value: T | undefined): Draft<T>;
export function draftOf(value: unknown): unknown {
  if (value == null) return null;
  if (Token.isUnresolved(value)) return UNKNOWN;
  if (Array.isArray(value)) return value.map(draftOf);
  if (typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, draftOf(child)]));
}

/**
 * Synth sees no state, so what `allow` accepts is the plan's to refuse: it may be deployed already. Without our
 * CLI, whose plan follows at once, synth warns of it.
 */
export function failOn(construct: IConstruct, problems: Problem[]): void {
  const textOf = (problem: Problem): string => `${summaryOf(problem)}\n${wholeText(problem.detail)}`;
  const file = process.env[FINDINGS_VARIABLE];
  const refused = problems.filter(isRefused);
  for (const problem of problems.filter((it) => !file && isError(it) && !isRefused(it)))
    Annotations.of(construct).addWarning(textOf(problem));
  construct.node.addValidation({
    validate() {
      const lines = refused.map((problem) => `${JSON.stringify({ path: construct.node.path, problem })}\n`);
      if (file && lines.length > 0) appendFileSync(file, lines.join(""));
      return refused.map(textOf);
    },
  });
}

const addressOwners = new WeakMap<TerraformStack, Map<string, IConstruct>>();

/** cdktf drops spaces, dots and accents from an id, and silently merges two resources that end up alike. */
export function requireOwnAddress(construct: IConstruct, element: TerraformElement, type: string): void {
  construct.node.addValidation({
    validate: () => {
      const address = `${type}.${element.friendlyUniqueId}`;
      const owners = addressOwners.get(element.cdktfStack) ?? new Map<string, IConstruct>();
      const owner = owners.get(address) ?? construct;
      addressOwners.set(element.cdktfStack, owners.set(address, owner));
      if (owner === construct) return [];
      return [`Its address ${address} is that of ${owner.node.path} too. Give one of them another id.`];
    },
  });
}
