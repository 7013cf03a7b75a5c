// Applies one stack's saved plan.
import { isFailure, sortDiagnostics, type Diagnostic } from "../../../engine/diagnostic";
import type { Output } from "../../../engine/stream";
import type { Caller } from "../../shared/caller";
import { diagnosticsOf, outputsOf, type Target } from "../plan-stack";
import type { Change, StackReport } from "../report";

export interface AppliedStack extends Pick<StackReport, "name" | "changes"> {
  /** Those of the changes that were made. */
  done: Change[];
  /** The errors, and the warnings that the plan did not have. */
  diagnostics: Diagnostic[];
  outputs: Record<string, Output>;
}

export async function applyStack(caller: Caller, target: Target, report: StackReport): Promise<AppliedStack> {
  const { name, changes } = report;
  const title = name === null ? "Applying" : `Applying to ${name}`;
  const stream = await caller.progress(title, (update) =>
    target.workdir.apply(target.planFile, ({ applied }) => update(`${title}: ${applied.size} done`)),
  );

  // The engine plans again while it applies, and repeats the warnings.
  const keyOf = ({ code, address, message }: Diagnostic): string => `${address} ${code ?? message}`;
  const said = new Set(report.diagnostics.map(keyOf));
  const found = (await diagnosticsOf(target, stream.diagnostics)).map((it) => it.diagnostic);
  return {
    name,
    changes,
    done: changes.filter(({ address }) => stream.applied.has(address)),
    diagnostics: sortDiagnostics(found.filter((it) => isFailure(it) || !said.has(keyOf(it)))),
    outputs: await outputsOf(target, stream),
  };
}
