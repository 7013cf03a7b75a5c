import fc from "fast-check";
import { renderMarkdown } from "../../../src/features/plan/markdown";
import { code } from "../../../src/features/shared/markdown/escape";
import { printable, printableLine } from "../../../src/features/shared/printable";
import {
  change,
  DIGEST,
  hostileText,
  newVersion,
  parsed,
  plan,
  planSaying,
  problem,
  repinDiff,
} from "./markdown-samples";

/** Less the longest first line that `evalform comment` adds. */
const LIMIT = 65_536 - 200;
const SEED = 5;

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));
const deleted = (name: string) =>
  change(name, { actions: ["delete"], endedSeries: [{ scorer: "Tone", evaluationName: "judge:tone-1" }] });

describe("what it says", () => {
  test("leads with the verdict, and puts what is grave before the rest", () => {
    const markdown = renderMarkdown(
      plan({
        changes: [
          newVersion("Tone", "New", {
            reaches: [{ address: "a", name: "Staging" }],
            leavesBehind: [{ address: "b", name: "Live", version: 1 }],
          }),
          change("Staging", {
            actions: ["re-pin", "resume"],
            repins: ["Tone", "Toxicity"].map((scorer) => ({ scorer, before: 1, after: 2 })),
          }),
          deleted("Old bot"),
        ],
        repinDiffs: [repinDiff("Toxicity", "Staging", { outcome: "unknown" })],
        outside: [
          { address: "a", kind: "live-eval", name: "Staging", deleted: true, fields: [], prompt: null },
        ],
        diagnostics: [problem("warning", "Every span is judged")],
      }),
    );
    const lines = [
      "### ⚠️ 1 delete, 1 resume, 1 new version, 1 re-pin in Production · commit `aaaaaaa`\n",
      "- Deletes the live eval **Old bot**. These results end for good: `judge:tone-1` (Tone).",
      "- Resumes the live eval **Staging**.",
      "| **Tone** (scorer) | new version v1 → v2 |",
      "- **Tone** v1 → v2 will run in **Staging**. **Live** stays on v1.",
      "- **Toxicity** moves v1 → v2 in **Staging**.<br>What differs is unknown",
      "- The live eval **Staging** was deleted.",
      "Every span is judged",
      "<details><summary>Prompt of <code>Tone</code> (+1 −1)</summary>\n\n```diff\n@@ line 1\n-Old\n+New\n```",
      DIGEST,
    ];
    expect(lines.filter((line) => !markdown.includes(line))).toEqual([]);
    expect(lines.toSorted((a, b) => markdown.indexOf(a) - markdown.indexOf(b))).toEqual(lines);
  });

  test("a failed plan has its errors first, and no digest", () => {
    const markdown = renderMarkdown(plan({ diagnostics: [problem("error", "Bad filter", "a ADN b\n  ^")] }));
    expect(markdown).toMatch(
      /^### ❌ The plan failed with 1 error.*\n\n.*Bad filter\n\n```text\nin a.b\na ADN b\n {2}\^/,
    );
    expect(markdown).not.toContain("Digest");
  });

  test("each stack has its own table and digest", () => {
    const markdown = renderMarkdown(
      plan(
        { name: "support", digest: "d1", changes: [change("Chat")] },
        { name: "search" },
        { name: "sales", secondPlan: ["It depends on the stack support."] },
      ),
    );
    expect(markdown).toMatch(/#### Stack `support`: 1 update\n\n\| What[^#]*digest: `d1`/);
    expect(markdown).toContain("Stacks with no changes: `search`.");
    expect(markdown).toContain("More may change in stack sales: It depends on the stack support.");
  });
});

describe("users' text", () => {
  test("makes no element, mention, reference or emoji, wherever it stands", () => {
    const { elements } = parsed(renderMarkdown(planSaying("a"), "a"));
    fc.assert(
      fc.property(hostileText, (text) => {
        const page = parsed(renderMarkdown(planSaying(text), text));
        expect(page.elements).toEqual(elements);
        expect(page.prose).not.toMatch(/[@#$]|:\w+:|GH-12|deadbeef/);
      }),
      { seed: SEED, numRuns: 50 },
    );
  });

  test("arrives unchanged as a value in a table", () => {
    fc.assert(
      fc.property(hostileText, (text) => {
        const page = parsed(`| a |\n|---|\n| «${code(text)}» |`);
        expect(page.text).toContain(`«${printableLine(text) || '""'}»`);
      }),
      { seed: SEED, numRuns: 500 },
    );
  });

  test("arrives unchanged as a prompt", () => {
    fc.assert(
      fc.property(hostileText, (text) => {
        const after = text.replaceAll("\r", "");
        const page = parsed(
          renderMarkdown(plan({ changes: [change("A", { prompt: { before: null, after } })] })),
        );
        expect(page.text).toContain(`+${printable(after).replaceAll("\n", "\n+")}\n`);
      }),
      { seed: SEED, numRuns: 100 },
    );
  });
});

describe("the size of a comment", () => {
  const size = (most: number) => fc.oneof(fc.nat(3), fc.nat(Math.ceil(most / 20)), fc.nat(most));
  const large = fc.record({
    stacks: fc.oneof(fc.constant(1), fc.integer({ min: 2, max: 40 })),
    errors: size(200),
    deletes: size(300),
    edits: size(600),
    warnings: size(300),
    length: size(4000),
  });

  test("always fits, cuts diffs first, and keeps every delete and error", () => {
    fc.assert(
      fc.property(large, ({ stacks, errors, deletes, edits, warnings, length }) => {
        const filler = "`x|\n".repeat(length / 4);
        const changes = [
          ...times(edits, (i) =>
            newVersion(`Edit${i}`, filler, { fields: [{ field: "f", before: "a", after: filler }] }),
          ),
          ...times(deletes, (i) => deleted(`Gone${i}`)),
        ];
        const diagnostics = [
          ...times(errors, (i) => problem("error", `Fault${i}.`, filler)),
          ...times(warnings, (i) => problem("warning", `Doubt${i}.`, filler)),
        ];
        const share = <T>(all: T[], stack: number) => all.filter((_, i) => i % stacks === stack);
        const markdown = renderMarkdown(
          plan(
            ...times(stacks, (i) => ({
              name: `s${i}`,
              changes: share(changes, i),
              diagnostics: share(diagnostics, i),
            })),
          ),
        );
        const count = (pattern: RegExp) => markdown.match(pattern)?.length ?? 0;
        const omitted = (noun: string) =>
          Number(new RegExp(`Not shown: [^.]*?(\\d+) ${noun}`).exec(markdown)?.[1] ?? 0);

        expect(markdown.length).toBeLessThanOrEqual(LIMIT);
        expect(count(/- Deletes the live eval \*\*Gone/g)).toBe(deletes);
        expect(count(/ Fault\d+\./g)).toBe(errors);
        expect(count(/^\| \*\*/gm) + omitted("change")).toBe(edits + deletes);
        expect(count(/ Doubt\d+\./g) + omitted("warning")).toBe(warnings);
        expect(count(/```diff/g) + omitted("prompt diff")).toBe(edits);
        if (count(/```diff/g) > 0)
          expect(markdown).not.toMatch(/without details|Not shown: (?!\d+ prompt diffs?\.)/);
      }),
      { seed: SEED, numRuns: 60 },
    );
  });

  test("fits however long each text is", () => {
    fc.assert(
      fc.property(hostileText, size(30_000), (text, length) => {
        const long = "".padEnd(length, text);
        const markdown = renderMarkdown(planSaying(long), long);
        expect(markdown.length).toBeLessThanOrEqual(LIMIT);
      }),
      { seed: SEED, numRuns: 40 },
    );
  });

  test("when even the deletes and errors do not fit, it shows some of both and counts the rest on top", () => {
    const markdown = renderMarkdown(
      plan(
        { name: "a", diagnostics: times(5000, (i) => problem("error", `Fault${i}.`)) },
        { name: "b", changes: times(5000, (i) => deleted(`Gone${i}`)) },
      ),
    );
    const [errors, deletes] = [/ Fault\d/g, /- Deletes /g].map((pattern) => markdown.match(pattern)!.length);
    expect(markdown.length).toBeLessThanOrEqual(LIMIT);
    expect(Math.min(errors, deletes)).toBeGreaterThan(500);
    expect(markdown.split("\n\n")[1]).toContain(
      `**Do not approve from this comment alone.** Not shown: ${5000 - deletes} deletes, ${5000 - errors} errors`,
    );
  });
});

test("says which of two namesakes a prompt or an outside change belongs to", () => {
  const report = plan({
    workspaces: ["Staging", "Production"].map((name) => ({ id: name, name })),
    changes: [newVersion("Tone", "New", { address: "module.prod.a.b" })],
    outside: [
      { address: "module.prod.c.d", kind: "live-eval", name: "Bot", deleted: true, fields: [], prompt: null },
    ],
  });
  expect(renderMarkdown(report)).toMatch(/Bot.*module\.prod\.c\.d.*deleted[^]*Prompt of.*module\.prod\.a\.b/);
});
