/**
 * The prompts that this process has seen, by config hash. A ref is too small to hold one, and with this a
 * live eval's findings can still show the line in its scorer.
 */
export const prompts = new Map<string, string>();

export function promptOf(configHash: string): string | undefined {
  return prompts.get(configHash);
}
