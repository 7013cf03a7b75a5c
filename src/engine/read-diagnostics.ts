// The engine's diagnostics in the report's form: whole, once each, and at the user's own file and line.
import { existsSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Problem } from "../model/problem";
import { PROVIDER_NAME, PROVIDER_SOURCE } from "./plugin/identity";
import type { Diagnostic, SourceLine } from "./diagnostic";
import type { Stack } from "./stack";

interface Position {
  line: number;
  column: number;
}

export interface EngineDiagnostic {
  severity: "error" | "warning";
  /** Of those that we add to the engine's. */
  code?: string;
  deferred?: true;
  summary: string;
  detail: string;
  address?: string;
  range?: { filename: string; start: Position; end: Position };
  /** What to call the file, where it is gone after the run. */
  shownAs?: string;
  snippet?: { context: string | null; values: { traversal: string; statement: string }[] };
}

/** Longer lines are generated, and no help to a reader. */
const LONGEST_LINE = 400;

const UNDECLARED = `Tell the engine where to find our provider:

terraform {
  required_providers {
    ${PROVIDER_NAME} = { source = "${PROVIDER_SOURCE}" }
  }
}`;

/** Without that block, the engine looks for us in its default registry. */
export function missesOurSource({ detail }: EngineDiagnostic): boolean {
  return detail.includes(`hashicorp/${PROVIDER_NAME}`);
}

/** Without a provider block, the engine takes any error of ours for a call to write one. */
function isEcho({ summary, detail }: EngineDiagnostic): boolean {
  return (
    summary === "Invalid provider configuration" && detail.includes(`/${PROVIDER_NAME}" requires explicit`)
  );
}

/** Whether the line may spell out a sensitive value: a key, a variable's value, or one that it marks itself. */
function maySpellSecret({ summary, snippet }: EngineDiagnostic, path: string, line: string): boolean {
  return (
    /api_key|\bsensitive\s*\(/.test(line) ||
    /\.tfvars(\.json)?$/.test(path) ||
    /^Invalid (default )?value for (input )?variable/.test(summary) ||
    (/^variable\b/.test(snippet?.context ?? "") && /\bdefault\b/.test(line))
  );
}

/** The engine hides the values that it has marked, but not those that our provider has made from them. */
function valuesIn({ snippet }: EngineDiagnostic): string[] {
  return (snippet?.values ?? [])
    .filter(({ traversal }) => !/evalform_|\b(ref|pins)\b/.test(traversal))
    .map(({ traversal, statement }) => `${traversal} ${statement}`);
}

function sourceOf(raw: EngineDiagnostic, path: string, lines: string[]): SourceLine {
  const range = raw.range!;
  const { line, column } = range.start;
  const whole = lines[line - 1] ?? "";
  const text = whole.length > LONGEST_LINE || maySpellSecret(raw, path, whole) ? "" : whole;
  const end = Math.min(range.end.line === line ? range.end.column : Infinity, text.length + 1);
  return { file: relative(".", raw.shownAs ?? path), line, column, text, length: Math.max(1, end - column) };
}

/** Before it plans, the engine names no address but only the block. */
function addressOf({ address, snippet }: EngineDiagnostic): string | null {
  if (address?.startsWith("provider[")) return null;
  const block = /^(?:resource|(data))(?: "|\.)([\w-]+)(?:" "|\.)([\w-]+)/.exec(snippet?.context ?? "");
  return address ?? block?.slice(1).filter(Boolean).join(".") ?? null;
}

/** A diagnostic, with its data where our provider raised it. Its words are then still to be chosen. */
export interface ReadDiagnostic {
  diagnostic: Diagnostic;
  problem?: Problem;
}

/** `problems` are our provider's, by the ticket that it gave as the detail. */
export function readDiagnostics(
  all: EngineDiagnostic[],
  stack: Stack,
  problems: Record<string, Problem[]>,
): ReadDiagnostic[] {
  const files = new Map<string, string[]>();
  const linesOf = (path: string): string[] => {
    if (!files.has(path)) {
      files.set(path, existsSync(path) ? new TextDecoder().decode(readFileSync(path)).split(/\r?\n/) : []);
    }
    return files.get(path)!;
  };

  const unique = new Map<string, ReadDiagnostic>();
  const told = all.flatMap((raw): { raw: EngineDiagnostic; problem?: Problem }[] => {
    if (Object.hasOwn(problems, raw.detail))
      return problems[raw.detail]!.map((problem) => ({ raw, problem }));
    return isEcho(raw) ? [] : [{ raw }];
  });
  for (const { raw, problem } of told) {
    const code = problem?.code ?? raw.code ?? null;
    const detail = problem ? "" : [raw.detail, valuesIn(raw).join("\n")].join("\n\n").trimEnd();
    const address = addressOf(raw);
    // The engine puts a block that nobody wrote, such as an implied provider's, at line 0 of "<empty>".
    const path = raw.range && raw.range.start.line > 0 && resolve(stack.dir, raw.range.filename);
    // An app's user has written no line of its generated file, and knows the resource by its address.
    const generated = stack.name !== null && (code !== null || address !== null);
    const diagnostic: Diagnostic = {
      severity: (problem ?? raw).severity,
      code,
      address,
      message: missesOurSource(raw) ? `The provider "${PROVIDER_NAME}" has no source.` : raw.summary,
      detail: missesOurSource(raw) ? UNDECLARED : detail,
      source: raw.range && path && !generated ? sourceOf(raw, path, linesOf(path)) : null,
      ...((problem ?? raw).deferred && { deferred: true }),
    };
    unique.set(JSON.stringify([diagnostic, problem]), { diagnostic, problem });
  }
  return [...unique.values()];
}
