// Many selectors against many spans. A filter is a list of conditions that must all hold, most of them on one
// key. Values repeat from span to span, so each key remembers, for each of its values, the set of filters that
// the value leaves standing. Only what is left after intersecting those sets is evaluated.
import { canonicalText } from "./canonical";
import { compile, own, type Predicate } from "./compile";
import { parseTree } from "./parse";
import { leavesOf, type FilterNode, type Leaf } from "./tree";
import { valueTest } from "./values";

/** For each key. Ids and long texts seldom come back. */
const MAX_REMEMBERED_VALUES = 4096;
const MAX_REMEMBERED_LENGTH = 64;

/** One span's values, each at the place that `slotOf` gave its key. */
export type Row = readonly unknown[];

/** One bit for each filter. */
type Bits = Int32Array;

interface Column {
  slot: number;
  /** The conditions that read this key alone, each with the number of its filter. */
  conditions: { filter: number; holds: Predicate<Row> }[];
  standing: Map<unknown, Bits>;
  /** Whether `standing` had the current row's value. */
  settled: boolean;
}

interface Entry<T> {
  item: T;
  conditions: { column: Column | undefined; holds: Predicate<Row> }[];
}

function repeats(value: unknown): boolean {
  return typeof value === "string" ? value.length <= MAX_REMEMBERED_LENGTH : typeof value !== "object";
}

export class FilterSet<T> {
  private readonly terms = new Map<string, Predicate<Row>>();
  private readonly distinctSets = new Map<string, Bits>();
  private readonly columns: Column[] = [];
  private readonly entries: Entry<T>[];
  private readonly all: Bits;
  private readonly standing: Bits;
  private rowNumber = 0;

  /** Takes each filter's text with an item to hand back. No text matches every row. Throws a `FilterError`. */
  constructor(
    filters: [string, T][],
    private readonly slotOf: (key: string) => number,
  ) {
    this.entries = filters.map(([source, item], filter) => {
      const tree = source ? parseTree(source) : null;
      const nodes = tree === null ? [] : tree.kind === "and" ? tree.operands : [tree];
      const conditions = nodes.map((node) => {
        const holds = compile(node, (leaf) => this.term(leaf));
        const column = this.columnOf(node);
        column?.conditions.push({ filter, holds });
        return { column, holds };
      });
      return { item, conditions };
    });
    this.all = new Int32Array(Math.ceil(filters.length / 32));
    filters.forEach((_, filter) => (this.all[filter >> 5]! |= 1 << filter));
    this.standing = this.all.slice();
  }

  /** Calls `found` with the item of each filter that matches, in the order of the filters. */
  match(row: Row, found: (item: T) => void): void {
    const { standing, all } = this;
    this.rowNumber++;
    for (let word = 0; word < all.length; word++) standing[word] = all[word]!;
    for (const column of this.columns) {
      const bits = this.standingAfter(column, row);
      column.settled = bits !== undefined;
      if (bits) for (let word = 0; word < all.length; word++) standing[word]! &= bits[word]!;
    }
    for (let word = 0; word < all.length; word++) {
      for (let bits = standing[word]!; bits !== 0; bits &= bits - 1) {
        const entry = this.entries[word * 32 + 31 - Math.clz32(bits & -bits)]!;
        if (restHolds(entry, row)) found(entry.item);
      }
    }
  }

  private standingAfter({ slot, conditions, standing }: Column, row: Row): Bits | undefined {
    const value = row[slot];
    if (!repeats(value)) return undefined;
    let bits = standing.get(value);
    if (bits || standing.size >= MAX_REMEMBERED_VALUES) return bits;
    bits = this.all.slice();
    for (const { filter, holds } of conditions) if (!holds(row)) bits[filter >> 5]! &= ~(1 << filter);
    // Most values leave the same filters standing, and one copy of their set stays in the processor's cache.
    const name = bits.join();
    bits = this.distinctSets.get(name) ?? bits;
    this.distinctSets.set(name, bits);
    standing.set(value, bits);
    return bits;
  }

  private columnOf(node: FilterNode): Column | undefined {
    const [key, ...others] = new Set(
      leavesOf(node).flatMap((leaf) => (leaf.kind === "comparison" ? leaf.key.name : [])),
    );
    if (key === undefined || others.length > 0) return undefined;
    const slot = this.slotOf(key);
    let column = this.columns.find((known) => known.slot === slot);
    if (!column) this.columns.push((column = { slot, conditions: [], standing: new Map(), settled: false }));
    return column;
  }

  /** A term that several filters share is compiled once, and tested at most once for each row. */
  private term(leaf: Leaf): Predicate<Row> {
    if (leaf.kind !== "comparison") return () => false;
    const text = canonicalText(leaf);
    const shared = this.terms.get(text);
    if (shared) return shared;
    const { key, negated } = leaf;
    const slot = this.slotOf(key.name);
    const test = valueTest(leaf.operator, leaf.values);
    let testedRow = 0;
    let result = false;
    const term: Predicate<Row> = (row) => {
      if (testedRow === this.rowNumber) return result;
      testedRow = this.rowNumber;
      return (result = test(key.member === null ? row[slot] : own(row[slot], key.member)) !== negated);
    };
    this.terms.set(text, term);
    return term;
  }
}

function restHolds({ conditions }: Entry<unknown>, row: Row): boolean {
  for (const { column, holds } of conditions) if (!column?.settled && !holds(row)) return false;
  return true;
}
