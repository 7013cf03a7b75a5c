// Applies one stack's saved plan, and says how it went.
import { diagnosticsOf, type Target } from "../../features/plan/plan-stack";
import type { Output } from "../../engine/stream";
import type { StackReport } from "../../features/plan/report";
import { isFailure, sortDiagnostics, type Diagnostic } from "../../engine/diagnostic";
import { printableLine } from "../../features/shared/printable";
import { countsText, SENSITIVE } from "../../features/plan/summary";
import { plural } from "../../features/shared/words";
import { diagnosticParagraphs } from "../../features/plan/text/diagnostics";
import { colors, print } from "./output";
import { withProgress } from "./progress";
import { showErrors } from "./show";

function outputLines(outputs: Record<string, Output>): string[] {
  return Object.entries(outputs)
    .filter(([name]) => !name.startsWith("cross-stack-output-"))
    .map(
      ([name, { sensitive, value }]) =>
        `  ${name} = ${sensitive ? SENSITIVE : JSON.stringify(value ?? null)}`,
    )
    .map(printableLine);
}

/** Gives false when it failed, and has then set the exit code. */
export async function applyStack(target: Target, report: StackReport): Promise<boolean> {
  const { name, changes } = report;
  const where = name === null ? "" : ` to ${printableLine(name)}`;
  const stream = await withProgress(`Applying${where}`, (update) =>
    target.workdir.apply(target.planFile, ({ applied }) => update(`Applying${where}: ${applied.size} done`)),
  );

  // The engine plans again while it applies, and repeats the warnings.
  const keyOf = ({ code, address, message }: Diagnostic): string => `${address} ${code ?? message}`;
  const said = new Set(report.diagnostics.map(keyOf));
  const isNews = (it: Diagnostic): boolean => !isFailure(it) && !said.has(keyOf(it));
  const found = await diagnosticsOf(target, stream.diagnostics);
  const stacks = [{ name, diagnostics: sortDiagnostics(found.map((it) => it.diagnostic)) }];
  for (const paragraph of diagnosticParagraphs(stacks, isNews, colors)) print(`\n${paragraph}`);

  if (stacks[0]!.diagnostics.some(isFailure)) {
    const done = changes.filter(({ address }) => stream.applied.has(address));
    const tally = `${done.length} of ${plural(changes.length, "change")}${where}`;
    print(`\n${colors.bold(`Stopped after applying ${tally}.`)} Plan again to see what is left.`);
    showErrors(stacks);
    return false;
  }
  const summary =
    changes.length > 0
      ? `Applied${where}: ${countsText(changes)}.`
      : `Updated the state${name === null ? "" : ` of ${printableLine(name)}`}.`;
  print(["", colors.bold(colors.green(summary)), ...outputLines(stream.outputs)].join("\n"));
  return true;
}
