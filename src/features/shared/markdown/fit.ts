// Fits a document into a number of characters: what matters least goes first, and all that goes is counted.

export interface Item {
  /** What it is counted as when it is cut, such as "warning". */
  noun: string;
  /** Without its details. Left out when there is only one form. */
  brief?: string;
  /** A function when it is costly, so that it is made only while there is room. */
  full: string | (() => string);
}

export interface Section {
  /** All items of a lower rank are whole before any of a higher rank is shown. */
  rank: number;
  items: Item[];
  /** Stands between the items. */
  separator: string;
  /** Puts the heading around them. A section of which nothing is shown has none. */
  frame(body: string): string;
}

export interface Fitted {
  /** In the order of the sections, to be joined by `GAP`. */
  parts: string[];
  /** Counts by noun, the lowest rank first. */
  omitted: Map<string, number>;
  shortened: Map<string, number>;
}

export const GAP = "\n\n";

interface Slot {
  section: Section;
  item: Item;
  /** Its place in its section. */
  index: number;
  shown?: string;
  whole?: boolean;
}

/** By rank. Within one, sections take turns, so that a long one does not crowd out the others. */
function inRanks(slots: Slot[]): Slot[][] {
  const ranks = [...new Set(slots.map(({ section }) => section.rank))].sort((a, b) => a - b);
  return ranks.map((rank) =>
    slots.filter(({ section }) => section.rank === rank).sort((a, b) => a.index - b.index),
  );
}

function fill(ranks: Slot[][], room: number): void {
  const framed = new Set<Section>();
  function show(slot: Slot, text: string): boolean {
    const { section, shown } = slot;
    const frame = framed.has(section) ? 0 : section.frame("").length + GAP.length;
    const cost =
      shown === undefined ? frame + section.separator.length + text.length : text.length - shown.length;
    if (cost > room) return false;
    room -= cost;
    framed.add(section);
    slot.shown = text;
    return true;
  }

  for (const slots of ranks) {
    let misses = 0;
    for (const slot of slots) {
      const { brief, full } = slot.item;
      if (typeof full === "string") show(slot, brief ?? full);
    }
    for (const slot of slots) {
      const { full } = slot.item;
      // One large item may be followed by small ones, but after many misses the room is used up.
      if (typeof full === "function" && misses > 20) break;
      slot.whole = show(slot, typeof full === "function" ? full() : full);
      if (!slot.whole) misses += 1;
    }
    if (misses > 0) return;
  }
}

function countByNoun(slots: Slot[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { item } of slots) counts.set(item.noun, (counts.get(item.noun) ?? 0) + 1);
  return counts;
}

export function fit(sections: Section[], room: number): Fitted {
  const bySection = sections.map((section) =>
    section.items.map((item, index): Slot => ({ section, item, index })),
  );
  const ranks = inRanks(bySection.flat());
  fill(ranks, room);
  const cut = ranks.flat().filter(({ whole }) => !whole);
  return {
    parts: sections.flatMap((section, index) => {
      const shown = bySection[index]!.flatMap((slot) => slot.shown ?? []);
      return shown.length > 0 ? section.frame(shown.join(section.separator)) : [];
    }),
    omitted: countByNoun(cut.filter(({ shown }) => shown === undefined)),
    shortened: countByNoun(cut.filter(({ shown }) => shown !== undefined)),
  };
}
