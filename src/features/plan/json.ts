// The plan for programs. Each list spans all stacks, and each entry names its own.
import type { PlanReport, StackReport } from "./report";
import type { Diagnostic } from "../../engine/diagnostic";

const FORMAT_VERSION = 1;

function across<T>(stacks: StackReport[], entries: (stack: StackReport) => T[]): T[] {
  return stacks.flatMap((stack) => entries(stack).map((entry) => ({ stack: stack.name, ...entry })));
}

function diagnosticsJson(stacks: StackReport[]): Diagnostic[] {
  return across(stacks, ({ diagnostics }) => diagnostics);
}

export function planJson({
  digest,
  commit,
  stacks,
  partial,
  supplements = [],
}: PlanReport): Record<string, unknown> {
  return {
    format_version: FORMAT_VERSION,
    digest,
    commit,
    partial: partial ?? null,
    stacks: stacks.map(({ name, digest, workspaces, secondPlan }) => ({
      name,
      digest,
      workspaces,
      second_plan: secondPlan,
    })),
    changes: across(stacks, ({ changes }) =>
      changes
        .filter(({ kind }) => kind !== "output")
        .map(({ leavesBehind, elsewhere, endedSeries, importId, movedFrom, ...change }) => ({
          ...change,
          leaves_behind: leavesBehind,
          elsewhere: elsewhere ? { live_evals: elsewhere.liveEvals, unknown: elsewhere.unknown } : null,
          ended_series: endedSeries.map(({ scorer, evaluationName }) => ({
            scorer,
            evaluation_name: evaluationName,
          })),
          import_id: importId,
          moved_from: movedFrom,
        })),
    ),
    repin_diffs: across(stacks, ({ repinDiffs = [] }) =>
      repinDiffs.map(({ liveEvals, ...diff }) => ({ ...diff, live_evals: liveEvals })),
    ),
    outputs: across(stacks, ({ changes }) =>
      changes.filter(({ kind }) => kind === "output").map(({ address, fields }) => ({ address, fields })),
    ),
    outside_changes: across(stacks, ({ outside }) => outside),
    diagnostics: diagnosticsJson(stacks),
    ...Object.fromEntries(supplements.flatMap((it) => Object.entries(it.json()))),
  };
}

export function validationJson({ stacks }: PlanReport, valid: boolean): Record<string, unknown> {
  return { format_version: FORMAT_VERSION, valid, diagnostics: diagnosticsJson(stacks) };
}
