// Finds who has a name right now. Lookups that wait at the same time share their requests.
import type { Transport } from "../../src/api/http/transport";
import { allPages, PAGE_SIZE, type Page } from "../../src/api/paging";
import { Gathering, type Arrivals } from "./gathering";
import { searchText, searchTexts } from "./search-text";

/** Up to here, asking for each object is cheap, and a small stack never pays for a large workspace. */
export const FEW_LOOKUPS = 16;

export interface Row {
  slug: string;
  name: string;
}

type Answers<T> = Map<string, Promise<T[]>>;

export class NameSearch<T extends Row> {
  /** Keys of the names that a plan has found free, until their write looks for itself. */
  readonly free = new Set<string>();
  private readonly asked = new Set<string>();
  /** By search text, how many rows it last found. The whole list is "". */
  private readonly counts = new Map<string, number>();
  private readonly gathering: Gathering<T[]>;

  /** `keyOf` gives the form in which names are compared. */
  constructor(
    private readonly transport: Transport,
    private readonly request: (number: number, q?: string) => Promise<Page<T>>,
    readonly keyOf: (name: string) => string,
    arrivals?: Arrivals,
  ) {
    this.gathering = new Gathering(transport, (names) => this.answer(names), arrivals);
  }

  /** From requests that begin after this call. */
  async now(name: string): Promise<T[]> {
    const key = this.keyOf(name);
    this.asked.add(key);
    return (await this.gathering.ask(name)).filter((row) => this.keyOf(row.name) === key);
  }

  async page(number: number, text = ""): Promise<Page<T>> {
    const page = await this.request(number, text || undefined);
    this.counts.set(text, page.count);
    return page;
  }

  private answer(names: string[]): Answers<T> {
    const isLarge = this.asked.size + this.free.size > 2 * FEW_LOOKUPS || this.transport.isLimited;
    return isLarge ? this.together("", names, () => this.inGroups(names)) : this.inGroups(names);
  }

  private inGroups(names: string[]): Answers<T> {
    const alone = (group: string[]): Answers<T> =>
      new Map(group.map((name) => [name, allPages((number) => this.page(number, searchText(name)))]));
    return new Map(
      [...searchTexts(names)].flatMap(([text, group]) => [...this.together(text, group, () => alone(group))]),
    );
  }

  /** One search for all the names, unless it has so many pages that asking `apart` is cheaper. */
  private together(text: string, names: string[], apart: () => Answers<T>): Answers<T> {
    const pays = (): boolean => this.pagesOf(text) < names.length;
    if (!pays()) return apart();
    const read = async (): Promise<T[] | Answers<T>> => {
      const first = this.counts.has(text) ? undefined : await this.page(1, text);
      return pays() ? this.rows(text, first) : apart();
    };
    const found = read();
    return new Map(names.map((name) => [name, found.then((it) => (Array.isArray(it) ? it : it.get(name)!))]));
  }

  private pagesOf(text: string): number {
    return Math.ceil((this.counts.get(text) || 1) / PAGE_SIZE);
  }

  /**
   * Asks for all pages at once. They show every row if the list only grew from each page to the next, and no row
   * is short. Otherwise they are read again, one by one.
   */
  private async rows(text: string, first?: Page<T>): Promise<T[]> {
    const page = (number: number): Promise<Page<T>> => this.page(number, text);
    const later = Array.from({ length: this.pagesOf(text) - 1 }, (_, index) => index + 2);
    const [head, ...rest] = await Promise.all([
      first ?? page(1),
      ...later.map((number) => page(number).catch((): Page<T> => ({ count: -1 }))),
    ]);
    const pages = [head, ...rest];
    if (pages.length === this.pagesOf(text) - 1) pages.push(await page(pages.length + 1).catch(() => head));
    const rows = new Map(pages.flatMap(({ results }) => results ?? []).map((row) => [row.slug, row]));
    const onlyGrew = pages.every(({ count }, index) => count >= (pages[index - 1]?.count ?? 0));
    const reachesEnd = pages.at(-1)!.count <= pages.length * PAGE_SIZE;
    return onlyGrew && reachesEnd && rows.size >= head.count ? [...rows.values()] : allPages(page, head);
  }
}
