// Finds, for each span of a stream, the groups of filters that select it, without merging its attributes.
import { FilterSet } from "../../languages/filter/filter-set";
import type { Attributes, AttributeValue, SpanData } from "./span";

/** Names kept for "did you mean". Some exporters put an index or an id into each name. */
const MAX_OTHER_KEYS = 2_000;

interface Key {
  /** Its place in the row, or -1 if nobody asks for it. */
  slot: number;
  seen: boolean;
}

interface FilterCount<T> {
  matched: number;
  groups: { group: T; lastSpan: number }[];
}

export class SpanIndex<T> {
  /** The current span's values, for the keys that have a slot. */
  readonly row: (AttributeValue | undefined)[] = [];
  private readonly keys = new Map<string, Key>();
  private readonly counts = new Map<string, FilterCount<T>>();
  private readonly filters: FilterSet<FilterCount<T>>;
  private selected: T[] = [];
  private spanNumber = 0;

  /** A group is selected when one of its filters matches. */
  constructor(groups: [filters: string[], group: T][]) {
    for (const [filters, group] of groups) {
      const member = { group, lastSpan: 0 };
      for (const filter of filters) {
        const count = this.counts.get(filter) ?? { matched: 0, groups: [] };
        count.groups.push(member);
        this.counts.set(filter, count);
      }
    }
    this.filters = new FilterSet([...this.counts], (key) => this.slotOf(key));
  }

  /** To be called before the first span. */
  slotOf(name: string): number {
    if (!this.keys.has(name)) this.keys.set(name, { slot: this.row.push(undefined) - 1, seen: false });
    return this.keys.get(name)!.slot;
  }

  select(span: SpanData): T[] {
    this.spanNumber++;
    this.row.fill(undefined);
    this.load(span.resourceAttributes);
    this.load(span.scopeAttributes);
    this.load(span.spanAttributes);
    this.selected = [];
    this.filters.match(this.row, this.found);
    return this.selected;
  }

  matchesOf(filter: string): number {
    return this.counts.get(filter)?.matched ?? 0;
  }

  /** The names of the attributes that the spans had. */
  seenKeys(): string[] {
    return [...this.keys].filter(([, { seen }]) => seen).map(([name]) => name);
  }

  private load(attributes: Attributes): void {
    for (const name in attributes) {
      const key = this.keys.get(name);
      if (key !== undefined) {
        // Stored again under the span's own string, which V8 then finds without comparing characters.
        if (!key.seen && this.keys.delete(name)) this.keys.set(name, key);
        key.seen = true;
        if (key.slot >= 0) this.row[key.slot] = attributes[name];
      } else if (this.keys.size < this.row.length + MAX_OTHER_KEYS) {
        this.keys.set(name, { slot: -1, seen: true });
      }
    }
  }

  private readonly found = (count: FilterCount<T>): void => {
    count.matched++;
    for (const member of count.groups) {
      if (member.lastSpan !== this.spanNumber) this.selected.push(member.group);
      member.lastSpan = this.spanNumber;
    }
  };
}
