// A resource as a flat list of facts. What a report shows and what its digest covers both come from them.
import type { FieldChange } from "../report";
import type { Marked } from "../../../engine/plan-json";

export const SENSITIVE = "(sensitive)";
export const UNKNOWN = "(known after apply)";

export interface Fact {
  /** Pairs the fact before with the fact after. */
  key: string;
  label: string;
  /** The same for values that differ only in order or spelling. Null when unset. */
  meaning: string | null;
  text: string | null;
  unknown: boolean;
  sensitive: boolean;
}

/** `describe` gets only values that are set and wholly known. Without a `meaning`, the text is the meaning. */
export function fact<T>(
  key: string,
  label: string,
  { value, unknown, sensitive }: Marked,
  describe: (value: T) => { text: string; meaning?: unknown },
): Fact {
  const known = unknown || value == null ? null : describe(value as T);
  const text = unknown ? UNKNOWN : known?.text || null;
  const meaning = unknown || text === null ? null : JSON.stringify(known?.meaning ?? text);
  return { key, label, meaning, text, unknown, sensitive };
}

export function shownText({ text, sensitive }: Pick<Fact, "text" | "sensitive">): string | null {
  return sensitive && text !== null ? SENSITIVE : text;
}

/** The facts before and after, paired. */
export class Comparison {
  private readonly pairs = new Map<string, { before?: Fact; after?: Fact }>();

  constructor(before: Fact[], after: Fact[]) {
    for (const it of after) this.pairs.set(it.key, { after: it });
    for (const it of before) this.pairs.set(it.key, { ...this.pairs.get(it.key), before: it });
  }

  differs(key: string): boolean {
    const { before, after } = this.pairs.get(key) ?? {};
    return after?.unknown === true || (before?.meaning ?? null) !== (after?.meaning ?? null);
  }

  differences(): (FieldChange & { key: string })[] {
    return [...this.pairs].flatMap(([key, { before, after }]) => {
      if (!this.differs(key)) return [];
      const [earlier = null, later = null] = [before, after].map((it) => it && shownText(it));
      return { key, field: (after ?? before)!.label, before: earlier, after: later };
    });
  }

  /** For the digest. Of a sensitive value it tells only whether it changes: a hash of it could be guessed. */
  content(): Record<string, unknown> {
    const entries = [...this.pairs].flatMap(([key, { before, after }]): [string, unknown][] => {
      if (before?.sensitive || after?.sensitive) return [[key, this.differs(key)]];
      const values = [before?.meaning ?? null, after?.unknown || (after?.meaning ?? null)];
      return values.some((value) => value !== null) ? [[key, values]] : [];
    });
    return Object.fromEntries(entries);
  }
}
