// Seeded draws of numbers, names and prose.
import { seededRandom } from "../../../src/judging/spans/reservoir";

const WORDS =
  `the a of to and is not with for that when reply customer order refund invoice parcel account policy agent
  must should explains mentions promises asks confirms late wrong polite clear missing total deadline warranty discount
  address évaluation Rückgabe 返品 €20 30 days, (if any) it's "quoted" e.g. 15%`.split(/\s+/);
const SYLLABLES = "ba ce di fo gu ha ji ko lu ma ne or pi qua ri so tu ve wy xa zo".split(" ");

export class Random {
  readonly next: () => number;
  private readonly names = new Set<string>();

  constructor(seed: number) {
    this.next = seededRandom(seed);
    // The first draw of a small seed is near 0.
    this.next();
  }

  below(bound: number): number {
    return Math.floor(this.next() * bound);
  }

  /** Mostly near `least`, as lengths are. */
  skewed(least: number, most: number): number {
    return Math.round(least * (most / least) ** (this.next() ** 2));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)]!;
  }

  hex(digits: number): string {
    return times(digits, () => this.below(16).toString(16)).join("");
  }

  /** Lower-case letters, and never the same twice. */
  name(): string {
    const name = times(3 + this.below(3), () => this.pick(SYLLABLES)).join("");
    if (this.names.has(name)) return this.name();
    this.names.add(name);
    return name;
  }

  sentence(): string {
    return `${times(this.skewed(5, 25), () => this.pick(WORDS)).join(" ")}${this.pick([".", ".", "?"])}`;
  }

  paragraph(mostSentences = 6): string {
    return times(this.skewed(1, mostSentences), () => this.sentence()).join(" ");
  }
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
