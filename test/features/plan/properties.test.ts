import fc from "fast-check";
import { readChanges } from "../../../src/features/plan/read/changes";
import { stackDigest } from "../../../src/features/plan/read/digest";
import type { ResourceChange } from "../../../src/engine/plan-json";
import { printable } from "../../../src/features/shared/printable";
import { promptDiff } from "../../../src/features/plan/prompt-diff";

const check = <T>(property: fc.IProperty<T>) => fc.assert(property, { seed: 7, numRuns: 300 });

describe("the digest", () => {
  const resource = (index: number, after: object, sensitive: unknown = {}): ResourceChange => ({
    address: `other.n${index}`,
    mode: "managed",
    type: "other",
    change: { actions: ["update"], before: { id: "x" }, after, after_sensitive: sensitive },
  });
  const digest = (resources: ResourceChange[]) =>
    stackDigest(null, [], readChanges({ resource_changes: resources }).content);
  const values = fc.dictionary(fc.string({ maxLength: 3 }), fc.jsonValue({ maxDepth: 2 }), {
    noNullPrototype: true,
  });

  test("does not depend on the order of resources or keys, and does on every value", () => {
    check(
      fc.property(fc.array(values, { minLength: 1, maxLength: 4 }), fc.string(), (all, extra) => {
        const resources = all.map((it, index) => resource(index, it));
        const reversed = all.map((it, index) =>
          resource(index, Object.fromEntries(Object.entries(it).reverse())),
        );
        expect(digest(reversed.reverse())).toBe(digest(resources));
        expect(digest([resource(0, { ...all[0], added: extra }), ...resources.slice(1)])).not.toBe(
          digest(resources),
        );
      }),
    );
  });

  test("and the report say nothing of a sensitive value, nor of its keys", () => {
    const hidden = (secret: object) =>
      readChanges({ resource_changes: [resource(0, { secret }, { secret: true })] });
    check(fc.property(values, values, (a, b) => void expect(hidden(a)).toEqual(hidden(b))));
  });
});

test("a prompt's diff adds and removes just what turns the one into the other", () => {
  const lines = fc.array(fc.constantFrom("a", "b", "", "+c", "@@"), { minLength: 1, maxLength: 12 });
  check(
    fc.property(lines, lines, (before, after) => {
      const diff = promptDiff({ before: before.join("\n"), after: after.join("\n") });
      const signed = (sign: string) => diff.filter((line) => line[0] === sign).map((line) => line.slice(1));
      expect([...before, ...signed("+")].sort()).toEqual([...after, ...signed("-")].sort());
    }),
  );
});

test("printable text holds no control character, and JSON keeps its meaning through it", () => {
  check(
    fc.property(
      fc.string({
        unit: fc.oneof(
          fc.string({ unit: "binary-ascii", maxLength: 1 }),
          fc.constantFrom("\u009b", "\u202e"),
        ),
      }),
      (value) => {
        expect(printable(value)).not.toMatch(/[^\P{Cc}\t\n]|\u202e/u);
        expect(JSON.parse(printable(JSON.stringify(value)))).toBe(value);
      },
    ),
  );
});
