// Finds the stacks whose plan rests on something that this very run changes.
import { normalText, quoted } from "../../../model/text";
import { stackDigest } from "./digest";
import type { Change, StackReport } from "../report";
import { KIND_NAMES } from "../summary";
import type { Kind } from "../../../engine/plan-json";
import { isFailure, type Diagnostic } from "../../../engine/diagnostic";

export interface PlannedStack {
  report: StackReport;
  dependencies: string[];
  /** What its data sources read. A scorer's id is its slug. */
  reads: { address: string; kind: Kind; id: string }[];
  /** The errors of the data sources that found nothing. */
  missing: { diagnostic: Diagnostic; kind: Kind; name: string }[];
  /** The scorers and live evals that it edits, by id. */
  edited: Map<string, Change>;
  /** The stacks after whose apply its plan is out of date. May hold the stack itself. */
  waitsFor: Set<string | null>;
}

/** Ids and names mean something only within a workspace. */
function keysOf({ report }: PlannedStack, kind: Kind, what: string): string[] {
  return report.workspaces.map(({ id }) => `${id} ${kind} ${what}`);
}

interface Source {
  stack: string | null;
  change: Change;
}

/** What this run edits, by id, and what it gives a name, by that name in quotes. */
function changedObjects(stacks: PlannedStack[]): Map<string, Source> {
  const found = new Map<string, Source>();
  for (const stack of stacks) {
    const named = stack.report.changes.filter(
      ({ kind, actions }) =>
        (kind === "scorer" || kind === "live-eval") &&
        !actions.includes("forget") &&
        !actions.includes("delete"),
    );
    const entries = [...stack.edited, ...named.map((it) => [quoted(it.name), it] as const)];
    for (const [what, change] of entries) {
      for (const key of keysOf(stack, change.kind, what))
        found.set(key, { stack: stack.report.name, change });
    }
  }
  return found;
}

function readsRemoteState({ address, message, detail, source }: Diagnostic): boolean {
  return [address, message, detail, source?.text].join().includes("terraform_remote_state");
}

function wait(stack: PlannedStack, on: string | null, reason: string): void {
  stack.waitsFor.add(on);
  stack.report.secondPlan.push(reason);
}

/** Gives the errors that the wait explains: an object that is not there yet. */
function waitForObjects(stack: PlannedStack, objects: Map<string, Source>): Diagnostic[] {
  const waitFor = (address: string | null, kind: Kind, what: string): boolean => {
    const source = keysOf(stack, kind, what)
      .map((key) => objects.get(key))
      .find(Boolean);
    if (source)
      wait(
        stack,
        source.stack,
        `${address} reads the ${KIND_NAMES[kind]} ${source.change.name}, which this run changes.`,
      );
    return Boolean(source);
  };
  for (const { address, kind, id } of stack.reads) waitFor(address, kind, id);
  return stack.missing.flatMap(({ diagnostic, kind, name }) =>
    waitFor(diagnostic.address, kind, quoted(normalText(name))) ? diagnostic : [],
  );
}

/** `stacks` are in dependency order. One that fails only for want of what another will create has not failed. */
export function noteSecondPlans(stacks: PlannedStack[]): void {
  const objects = changedObjects(stacks);
  const pending = new Set<string | null>();
  for (const stack of stacks) {
    const { report } = stack;
    const upstream = stack.dependencies.filter((name) => pending.has(name));
    for (const name of upstream)
      wait(stack, name, `It depends on the stack ${name}, which has pending changes.`);

    const explained = new Set(waitForObjects(stack, objects));
    const errors = report.diagnostics.filter(isFailure);
    const early = (error: Diagnostic): boolean =>
      explained.has(error) || (upstream.length > 0 && readsRemoteState(error));
    if (errors.length > 0 && errors.every(early)) {
      report.diagnostics = report.diagnostics.filter((it) => !isFailure(it));
      report.digest = stackDigest(report.name, report.workspaces, []);
      report.secondPlan.push("Until that is applied, its own changes cannot be planned.");
    }
    if (report.changes.length > 0 || stack.waitsFor.size > 0) pending.add(report.name);
  }
}
