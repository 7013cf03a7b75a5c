// Plans for the Markdown tests, and what a GFM parser makes of their rendering.
import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { parseFragment, type DefaultTreeAdapterTypes } from "parse5";
import type { Change, PlanReport, RepinDiff, StackReport } from "../../../src/features/plan/report";
import type { Diagnostic } from "../../../src/engine/diagnostic";

export const DIGEST = "0123456789abcdef";

export function change(name: string, more: Partial<Change> = {}): Change {
  const lists = {
    fields: [],
    reaches: [],
    leavesBehind: [],
    repins: [],
    endedSeries: [],
    drops: [],
    workspace: null,
  };
  const unset = { version: null, prompt: null, importId: null, movedFrom: null };
  return { address: "a.b", kind: "live-eval", name, actions: ["update"], ...lists, ...unset, ...more };
}

export function newVersion(name: string, after: string, more: Partial<Change> = {}): Change {
  const edit = { version: { before: 1, after: 2 }, prompt: { before: "Old", after } };
  return change(name, { kind: "scorer", actions: ["new-version"], ...edit, ...more });
}

export function repinDiff(scorer: string, name: string, more: Partial<RepinDiff>): RepinDiff {
  const same = { outcome: "compared" as const, fields: [], prompt: null };
  return { scorer, before: 1, after: 2, liveEvals: [{ address: "a.b", name }], ...same, ...more };
}

export function problem(severity: Diagnostic["severity"], message: string, detail = ""): Diagnostic {
  return { severity, code: "some-code", address: "a.b", message, detail, source: null };
}

export function plan(...stacks: Partial<StackReport>[]): PlanReport {
  const all = stacks.map((stack) => ({
    name: null,
    digest: stack.diagnostics?.some(({ severity }) => severity === "error") ? null : DIGEST,
    workspaces: [{ id: "w", name: "Production" }],
    changes: [],
    outside: [],
    diagnostics: [],
    secondPlan: [],
    ...stack,
  }));
  return { digest: all.every(({ digest }) => digest) ? DIGEST : null, commit: "a".repeat(40), stacks: all };
}

/** Holds `text` in every place where a user's text can stand. */
export function planSaying(text: string): PlanReport {
  const fields = [{ field: text, before: text, after: text }];
  const prompt = { before: text, after: `${text}\nMore\n${text}` };
  const liveEval = { address: text, name: text };
  const source = { file: text, line: 1, column: 1, text, length: 1 };
  const stack = {
    name: text,
    workspaces: [{ id: "w", name: text }],
    changes: [
      newVersion(text, "", {
        prompt,
        fields,
        reaches: [liveEval],
        leavesBehind: [{ ...liveEval, version: 1 }],
        elsewhere: { liveEvals: [{ id: "i", name: text, version: 1, running: false }], unknown: `${text}.` },
      }),
      change(text, { actions: ["delete"], endedSeries: [{ scorer: text, evaluationName: text }] }),
      change(text, { actions: ["resume"], repins: [{ scorer: `${text}x`, before: 1, after: 2 }] }),
      change(text, { kind: "other", actions: ["import", "move"], importId: text, movedFrom: text }),
    ],
    outside: [{ ...liveEval, kind: "scorer" as const, deleted: false, fields, prompt }],
    diagnostics: [{ ...problem("warning", text, text), address: text, source }],
    secondPlan: [text],
  };
  return plan(
    { ...stack, repinDiffs: [repinDiff(text, text, { fields, prompt })] },
    { ...stack, diagnostics: [problem("error", text, text)] },
    { ...stack, changes: [], secondPlan: [] },
  );
}

const PIECES = [
  ..."`|\\*_~[]()<>!#&$:@.-+=\"' \t\n\r\0\u00a0\u2028\u202e\u001bé😀a1",
  ...[
    "```",
    "~~~",
    "\n```\n",
    "\n\n",
    "    ",
    "\\|",
    "**",
    "<!--",
    "-->",
    "&amp;",
    "&#64;",
    "\n---\n",
    "www.",
  ],
  ...["@octocat", "#12", "GH-12", ":tada:", "deadbeef", "a@b.example", "https://a.example", "www.a.example"],
  ...["</details>", "</code>", "<img src=x>", "[a](b)", "![a](b)", "[^1]", "[ ]", "$x$", "`".repeat(300)],
];

export const hostileText = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 12 });

export interface Parsed {
  /** The names of its elements in order, but for those of code. */
  elements: string[];
  text: string;
  /** The text in which GitHub looks for @names, references, emoji and formulas. */
  prose: string;
}

export function parsed(markdown: string): Parsed {
  const result: Parsed = { elements: [], text: "", prose: "" };
  function visit(node: DefaultTreeAdapterTypes.Node, inCode: boolean): void {
    if ("value" in node) {
      result.text += node.value;
      result.prose += inCode ? " " : node.value;
    } else if (node.nodeName !== "code") result.elements.push(node.nodeName);
    if ("childNodes" in node)
      node.childNodes.forEach((child) => visit(child, inCode || node.nodeName === "code"));
  }
  const html = micromark(markdown, {
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
    allowDangerousHtml: true,
  });
  visit(parseFragment(html), false);
  return result;
}
