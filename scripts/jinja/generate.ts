// Seeded templates: some from the grammar, and some of those or of the given samples with a few slips.
import { RULES, SPLINTERS } from "./grammar";

const MAX_DEPTH = 6;

export function generateTemplates(seed: number, count: number, samples: string[]): string[] {
  let state = seed;
  function below(bound: number): number {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  }
  const pick = (from: string[] = []): string => from[below(from.length)] ?? "";

  function expand(rule: string, depth = 0): string {
    const choice = below(MAX_DEPTH) + 3 < depth ? (RULES[rule]?.[0] ?? "") : pick(RULES[rule]);
    return choice.replace(/«(\w+)»/g, (_, inner: string) => expand(inner, depth + 1));
  }

  function mutate(template: string): string {
    const characters = [...template];
    for (let slips = 1 + below(2); slips > 0; slips--) {
      characters.splice(below(characters.length + 1), below(3), below(4) === 0 ? "" : pick(SPLINTERS));
    }
    return characters.join("");
  }

  return Array.from({ length: count }, (_, index) => {
    if (index % 4 < 2) return expand("template");
    return mutate(index % 4 === 2 ? expand("template") : pick(samples));
  });
}
