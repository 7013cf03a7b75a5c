// Wording that all features share.

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function meanText(mean: number): string {
  return mean.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

export function indent(lines: string[], by = "  "): string[] {
  return lines.map((line) => line && by + line);
}

export const SENSITIVE = "(sensitive)";
