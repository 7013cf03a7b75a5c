// Hands each `--var` to the stacks that declare it. The engine refuses one that its stack does not know.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Stack } from "./stack";

function declaredBy({ dir }: Stack): string[] {
  const file = join(dir, "cdk.tf.json");
  if (!existsSync(file)) return [];
  return Object.keys((JSON.parse(readFileSync(file, "utf8")) as { variable?: object }).variable ?? {});
}

/** One that no stack declares goes to all, so that the engine reports it. */
export function variablesByStack(stacks: Stack[], assignments: string[] | undefined): Map<Stack, string[]> {
  if (!assignments) return new Map();
  const declared = new Map(stacks.map((stack) => [stack, declaredBy(stack)]));
  const anywhere = new Set([...declared.values()].flat());
  const concerns = (names: string[], assignment: string): boolean => {
    const name = assignment.split("=")[0]!;
    return names.includes(name) || !anywhere.has(name);
  };
  return new Map(
    [...declared].map(([stack, names]) => [stack, assignments.filter((it) => concerns(names, it))]),
  );
}
