// Finds the stacks whose plan rests on something that this very run changes.
import { normalText, quoted } from "../../../model/text";
import { stackDigest } from "./digest";
import type { Change, StackReport } from "../report";
import { isFailure, type Diagnostic } from "../../../engine/diagnostic";

export interface PlannedStack {
  report: StackReport;
  dependencies: string[];
  /** The scorers that its data sources read. */
  readScorers: { address: string; slug: string }[];
  /** The errors of the data sources that found no scorer. */
  missingScorers: { diagnostic: Diagnostic; name: string }[];
  /** The scorers that it edits, by slug. */
  editedScorers: Map<string, Change>;
  /** The stacks after whose apply its plan is out of date. May hold the stack itself. */
  waitsFor: Set<string | null>;
}

/** Slugs and names mean something only within a workspace. */
function keysOf({ report }: PlannedStack, what: string): string[] {
  return report.workspaces.map(({ id }) => `${id} ${what}`);
}

interface Source {
  stack: string | null;
  change: Change;
}

/** The scorers that this run edits, by slug, and those that it gives a name, by that name in quotes. */
function changedScorers(stacks: PlannedStack[]): Map<string, Source> {
  const found = new Map<string, Source>();
  for (const stack of stacks) {
    const named = stack.report.changes.filter(
      ({ kind, actions }) => kind === "scorer" && !actions.includes("forget"),
    );
    const entries = [...stack.editedScorers, ...named.map((it) => [quoted(it.name), it] as const)];
    for (const [what, change] of entries) {
      for (const key of keysOf(stack, what)) found.set(key, { stack: stack.report.name, change });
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

/** Gives the errors that the wait explains: a scorer that is not there yet. */
function waitForScorers(stack: PlannedStack, scorers: Map<string, Source>): Diagnostic[] {
  const waitFor = (address: string | null, what: string): boolean => {
    const source = keysOf(stack, what)
      .map((key) => scorers.get(key))
      .find(Boolean);
    if (source)
      wait(stack, source.stack, `${address} reads the scorer ${source.change.name}, which this run changes.`);
    return Boolean(source);
  };
  for (const { address, slug } of stack.readScorers) waitFor(address, slug);
  return stack.missingScorers.flatMap(({ diagnostic, name }) =>
    waitFor(diagnostic.address, quoted(normalText(name))) ? diagnostic : [],
  );
}

/** `stacks` are in dependency order. One that fails only for want of what another will create has not failed. */
export function noteSecondPlans(stacks: PlannedStack[]): void {
  const scorers = changedScorers(stacks);
  const pending = new Set<string | null>();
  for (const stack of stacks) {
    const { report } = stack;
    const upstream = stack.dependencies.filter((name) => pending.has(name));
    for (const name of upstream)
      wait(stack, name, `It depends on the stack ${name}, which has pending changes.`);

    const explained = new Set(waitForScorers(stack, scorers));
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
