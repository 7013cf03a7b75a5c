// A fair sample of bounded size from a stream of any length.

/** Draws from 0 up to 1. Seeded, so that the same spans give the same report. */
export function seededRandom(seed = 1): () => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => (state = (state * 48271) % modulus) / modulus;
}

export class Reservoir<T> {
  readonly items: T[] = [];
  private offered = 0;

  constructor(private readonly capacity: number) {}

  /**
   * The place in `items` that the stream's next item takes, or -1. Reservoirs that are given the same draw for
   * one span tend to keep the same spans, which saves memory.
   */
  placeFor(draw: number): number {
    const place = ++this.offered <= this.capacity ? this.offered - 1 : Math.floor(draw * this.offered);
    return place < this.capacity ? place : -1;
  }
}

export function sampleOf<T>(items: T[], capacity: number): T[] {
  const [reservoir, random] = [new Reservoir<T>(capacity), seededRandom()];
  for (const item of items) {
    const place = reservoir.placeFor(random());
    if (place >= 0) reservoir.items[place] = item;
  }
  return reservoir.items;
}
