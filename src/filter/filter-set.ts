// Many selectors against many spans. A term that several filters share is tested once per span, and a filter
// that needs `key = 'value'` is only looked at for spans that have that value.
import { canonicalText } from "./canonical";
import { compile, own, type Predicate } from "./compile";
import { parseTree } from "./parse";
import { leavesOf, type Comparison, type FilterNode, type Leaf } from "./tree";
import { textOf, valueTest } from "./values";

/** One span's values, each at the place that `slotOf` gave its key. */
export type Row = readonly unknown[];

interface Entry<T> {
  item: T;
  matches: Predicate<Row>;
  /** The last row for which it was looked at. */
  seen: number;
}

function isLookup(node: FilterNode): node is Comparison {
  return (
    node.kind === "comparison" &&
    (node.operator === "=" || node.operator === "IN") &&
    !node.negated &&
    node.key.member === null &&
    node.values.every(({ type }) => type !== "number")
  );
}

export class FilterSet<T> {
  private readonly terms = new Map<string, Predicate<Row>>();
  private readonly indexes: { slot: number; byValue: Map<string | undefined, Entry<T>[]> }[] = [];
  private readonly unindexed: Entry<T>[] = [];
  /** The values that the filters ask of each key. The more there are, the fewer spans each is likely to have. */
  private readonly askedValues = new Map<string, Set<string>>();
  private rowNumber = 0;

  /** Takes each filter's text with an item to hand back. No text matches every row. Throws a `FilterError`. */
  constructor(
    filters: [string, T][],
    private readonly slotOf: (key: string) => number,
  ) {
    const trees = filters.map(([source, item]) => ({ item, tree: source ? parseTree(source) : null }));
    for (const { key, values } of trees
      .flatMap(({ tree }) => (tree ? leavesOf(tree) : []))
      .filter(isLookup)) {
      const asked = this.askedValues.get(key.name) ?? new Set();
      for (const { text } of values) asked.add(text);
      this.askedValues.set(key.name, asked);
    }
    for (const { item, tree } of trees) {
      const entry = { item, matches: tree ? compile(tree, (leaf) => this.term(leaf)) : () => true, seen: 0 };
      const lookups = tree && this.lookupsFor(tree);
      if (lookups) lookups.forEach((lookup) => this.index(lookup, entry));
      else this.unindexed.push(entry);
    }
  }

  /** Calls `found` once with the item of each filter that matches. */
  match(row: Row, found: (item: T) => void): void {
    this.rowNumber++;
    this.test(this.unindexed, row, found);
    for (const { slot, byValue } of this.indexes) {
      const value = row[slot];
      if (!Array.isArray(value)) this.test(byValue.get(textOf(value)), row, found);
      else for (const element of value) this.test(byValue.get(textOf(element)), row, found);
    }
  }

  private test(entries: Entry<T>[] | undefined, row: Row, found: (item: T) => void): void {
    if (entries === undefined) return;
    for (const entry of entries) {
      if (entry.seen === this.rowNumber) continue;
      entry.seen = this.rowNumber;
      if (entry.matches(row)) found(entry.item);
    }
  }

  private term(leaf: Leaf): Predicate<Row> {
    if (leaf.kind !== "comparison") return () => false;
    const text = canonicalText(leaf);
    const shared = this.terms.get(text);
    if (shared) return shared;
    const { key, negated } = leaf;
    const slot = this.slotOf(key.name);
    const test = valueTest(leaf.operator, leaf.values);
    let lastValue: unknown;
    let lastResult = test(undefined) !== negated;
    const term: Predicate<Row> = (row) => {
      const value = key.member === null ? row[slot] : own(row[slot], key.member);
      if (value !== lastValue) lastResult = test((lastValue = value)) !== negated;
      return lastResult;
    };
    this.terms.set(text, term);
    return term;
  }

  /** Comparisons of which one must hold for the node to hold, or null if there are none such. */
  private lookupsFor(node: FilterNode): Comparison[] | null {
    if (!("operands" in node)) return isLookup(node) ? [node] : null;
    const choices = node.operands
      .map((operand) => this.lookupsFor(operand))
      .filter((choice) => choice !== null);
    if (node.kind === "or") return choices.length === node.operands.length ? choices.flat() : null;
    return choices.sort((a, b) => this.likelyShare(a) - this.likelyShare(b))[0] ?? null;
  }

  private likelyShare(lookups: Comparison[]): number {
    return lookups.reduce(
      (sum, { key, values }) => sum + values.length / this.askedValues.get(key.name)!.size,
      0,
    );
  }

  private index({ key, values }: Comparison, entry: Entry<T>): void {
    const slot = this.slotOf(key.name);
    let index = this.indexes.find((candidate) => candidate.slot === slot);
    if (!index) this.indexes.push((index = { slot, byValue: new Map() }));
    for (const { text } of values) {
      const entries = index.byValue.get(text) ?? [];
      entries.push(entry);
      index.byValue.set(text, entries);
    }
  }
}
