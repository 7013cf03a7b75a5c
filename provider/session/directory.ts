// Answers a plan's lookups in one list of the workspace with the fewest requests.
import { allPages, PAGE_SIZE, type Page } from "../../src/api/paging";
import { normalText } from "../../src/model/text";

/** Up to here, asking for each object is cheap, and a small stack never pays for a large workspace. */
export const FEW_LOOKUPS = 16;

interface Row {
  slug: string;
  name: string;
}

/**
 * What to search for, to find a name however it is stored: the longest part with no accent, which may be
 * composed or not, and no backslash, which the search may take for an escape.
 */
function searchText(name: string): string | undefined {
  const plain = [...name].map((character) => (character.normalize("NFD") === character ? character : "\\"));
  const parts = plain.join("").split("\\");
  return parts.reduce((a, b) => (b.length > a.length ? b : a)).trim() || undefined;
}

export class Directory<T extends Row> {
  private lookups = 0;
  private firstPage?: Promise<Page<T>>;
  private index?: Promise<Map<string, T[]>>;

  /** `nameKey` gives the form in which names are compared, and `idOf` what routes call an object. */
  constructor(
    private readonly page: (number: number, q?: string) => Promise<Page<T>>,
    private readonly nameKey: (name: string) => string,
    private readonly idOf: (row: T) => string,
    private readonly freeNames: Set<string>,
  ) {}

  /** As of some moment in this run. */
  async named(name: string): Promise<T[]> {
    const index = await this.whole();
    return index ? (index.get(`name ${this.nameKey(name)}`) ?? []) : this.search(name);
  }

  /**
   * The ids of those that keep a plan from giving this name. The engine plans again just before each write,
   * which looks for itself, so a name that the first plan found free is not looked up a third time.
   */
  async takenBy(name: string): Promise<string[]> {
    const rows = this.freeNames.has(this.nameKey(name)) ? [] : await this.named(name);
    if (rows.length === 0) this.freeNames.add(this.nameKey(name));
    return rows.map(this.idOf).sort();
  }

  /** The same for a write, from a new request. */
  async takenByNow(name: string): Promise<string[]> {
    this.freeNames.delete(this.nameKey(name));
    return (await this.search(name)).map(this.idOf).sort();
  }

  private async search(name: string): Promise<T[]> {
    const q = searchText(normalText(name));
    const rows = await allPages((number) => this.page(number, q));
    return rows.filter((row) => this.nameKey(row.name) === this.nameKey(name));
  }

  /** Undefined says nothing about the object: ask for it by its id. */
  async listed(id: string): Promise<T | undefined> {
    return (await this.whole())?.get(`id ${id}`)?.[0];
  }

  /** For when many lookups are to come. A failure is left for the first of them to report. */
  readAhead(): void {
    (this.firstPage ??= this.page(1)).catch(() => undefined);
  }

  /** The whole list, once single lookups have cost more than its pages do. */
  private async whole(): Promise<Map<string, T[]> | undefined> {
    if (++this.lookups <= FEW_LOOKUPS && !this.firstPage) return undefined;
    const first = await (this.firstPage ??= this.page(1));
    if (this.lookups * PAGE_SIZE < first.count) return undefined;
    return (this.index ??= allPages(this.page, first).then((rows) => {
      const index = new Map<string, T[]>();
      for (const row of rows) {
        for (const key of [`name ${this.nameKey(row.name)}`, `id ${this.idOf(row)}`]) {
          index.set(key, [...(index.get(key) ?? []), row]);
        }
      }
      return index;
    }));
  }
}
