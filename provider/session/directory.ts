// Answers a plan's lookups in one list of the workspace with the fewest requests.
import { allPages, PAGE_SIZE, type Page } from "../../src/api/paging";
import { FEW_LOOKUPS, type NameSearch, type Row } from "./name-search";
import { searchTexts } from "./search-text";

/** Each is wasted once its objects have been renamed or removed. */
const MOST_SEARCHES_AHEAD = 4;

export class Directory<T extends Row> {
  private lookups = 0;
  private readonly searchesAhead = new Map<string, Promise<T[]>>();
  private readonly takers = new Map<string, Promise<string[]>>();
  private firstPage?: Promise<Page<T>>;
  private index?: Promise<Map<string, T[]>>;

  /** `idOf` gives what routes call an object. */
  constructor(
    private readonly names: NameSearch<T>,
    private readonly idOf: (row: T) => string,
  ) {}

  /** As of some moment in this run. */
  async named(name: string): Promise<T[]> {
    const index = await this.whole();
    return index ? (index.get(`name ${this.names.keyOf(name)}`) ?? []) : this.names.now(name);
  }

  /**
   * The ids of those that keep a plan from giving this name. The engine plans again just before each write,
   * which looks for itself, so a name that the first plan found free is not looked up a third time.
   */
  takenBy(name: string): Promise<string[]> {
    const key = this.names.keyOf(name);
    const look = async (): Promise<string[]> => {
      const rows = this.names.free.has(key) ? [] : await this.named(name);
      if (rows.length === 0) this.names.free.add(key);
      return rows.map(this.idOf).sort();
    };
    return this.takers.get(key) ?? this.takers.set(key, look()).get(key)!;
  }

  /** The same for a write, from a new request. */
  async takenByNow(name: string): Promise<string[]> {
    this.names.free.delete(this.names.keyOf(name));
    return (await this.names.now(name)).map(this.idOf).sort();
  }

  /** Undefined says nothing about the object: ask for it by its id. */
  async listed(id: string): Promise<T | undefined> {
    const [index, ...found] = await Promise.all([this.whole(), ...this.searchesAhead.values()]);
    return index?.get(`id ${id}`)?.[0] ?? found.flat().find((row) => this.idOf(row) === id);
  }

  /** Texts that will find the objects which are about to be created, if they are few. */
  searchesForNew(): string[] {
    const { free } = this.names;
    const texts = free.size > FEW_LOOKUPS ? [] : [...searchTexts([...free]).keys()];
    return texts.length > MOST_SEARCHES_AHEAD ? [] : texts;
  }

  /** What it finds answers `listed`. What it misses is asked for, as ever. */
  searchAhead(text: string): void {
    if (this.searchesAhead.has(text) || this.searchesAhead.size >= MOST_SEARCHES_AHEAD) return;
    const rows = this.names.page(1, text).then(({ results }) => results ?? []);
    this.searchesAhead.set(
      text,
      rows.catch(() => []),
    );
  }

  /** For when `lookups` or more are to come. A failure is left for the first of them to report. */
  readAhead(lookups: number): void {
    this.wholeFor(lookups).catch(() => undefined);
  }

  private async whole(): Promise<Map<string, T[]> | undefined> {
    if (++this.lookups <= FEW_LOOKUPS && !this.firstPage) return undefined;
    return this.wholeFor(this.lookups);
  }

  /** The whole list, once single lookups would cost more than its pages do. */
  private async wholeFor(lookups: number): Promise<Map<string, T[]> | undefined> {
    const page = (number: number): Promise<Page<T>> => this.names.page(number);
    const first = await (this.firstPage ??= page(1));
    if (lookups * PAGE_SIZE < first.count) return this.index;
    return (this.index ??= allPages(page, first).then((rows) => {
      const index = new Map<string, T[]>();
      for (const row of rows) {
        for (const key of [`name ${this.names.keyOf(row.name)}`, `id ${this.idOf(row)}`]) {
          index.set(key, [...(index.get(key) ?? []), row]);
        }
      }
      return index;
    }));
  }
}
