// What names become in code.

const LONGEST_LABEL = 48;

/** Lower-case ASCII, which is the same in an address, in a construct's id and on every file system. */
export function labelOf(name: string, fallback: string): string {
  const letters = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const label = (letters.match(/[a-z\d]+/g) ?? []).join("_").slice(0, LONGEST_LABEL).replace(/_$/, "");
  return /^[a-z]/.test(label) ? label : [fallback, label].filter(Boolean).join("_");
}

/** Hands out each name once, numbering those that are asked for again or were taken before. */
export function uniqueNames(isTaken: (name: string) => boolean, separator = "_"): (wanted: string) => string {
  const given = new Set<string>();
  const tries = new Map<string, number>();
  return (wanted) => {
    for (let count = tries.get(wanted) ?? 1; ; count++) {
      const name = count === 1 ? wanted : `${wanted}${separator}${count}`;
      if (given.has(name) || isTaken(name)) continue;
      given.add(name);
      tries.set(wanted, count + 1);
      return name;
    }
  };
}
