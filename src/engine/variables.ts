// Hands each `--var` to the stacks that declare it. The engine refuses one that its stack does not know.
import { resolve } from "node:path";
import type { Stack } from "./stack";
import { synthesizedIn } from "./synthesized";

export interface Variables {
  var?: string[];
  varFile?: string[];
}

export function variableArgs({ var: assignments = [], varFile = [] }: Variables): string[] {
  return [...varFile.map((path) => `-var-file=${resolve(path)}`), ...assignments.map((it) => `-var=${it}`)];
}

/** One that no stack declares goes to all, so that the engine reports it. */
export function variablesByStack(stacks: Stack[], assignments: string[] | undefined): Map<Stack, string[]> {
  if (!assignments) return new Map();
  const declared = new Map(
    stacks.map((stack) => [stack, Object.keys(synthesizedIn(stack.dir).variable ?? {})]),
  );
  const anywhere = new Set([...declared.values()].flat());
  const concerns = (names: string[], assignment: string): boolean => {
    const name = assignment.split("=")[0]!;
    return names.includes(name) || !anywhere.has(name);
  };
  return new Map(
    [...declared].map(([stack, names]) => [stack, assignments.filter((it) => concerns(names, it))]),
  );
}
