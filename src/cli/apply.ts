// evalform apply, and evalform destroy
import { applyFolder, type ApplyOptions, type Operator } from "../features/plan/apply";
import { renderApplied } from "../features/plan/apply/text";
import type { StackReport } from "../features/plan/report";
import { ask } from "./shared/approval";
import { colors, note, print } from "./shared/output";
import { showErrors, showPlan } from "./shared/show";
import { terminal } from "./shared/terminal";

const operator: Operator = {
  ...terminal,
  showPlan(report, again) {
    if (again) print("\nPlanned again, now that what it depends on is applied.");
    showPlan(report);
  },
  showApplied(stack) {
    print(`\n${renderApplied(stack, colors)}`);
    showErrors([stack]);
  },
  ask,
};

const namesOf = (stacks: StackReport[]): string => stacks.flatMap(({ name }) => name ?? []).join(", ");

export async function apply(words: string[], options: ApplyOptions): Promise<void> {
  const { failed, outdated, withheld } = await applyFolder(operator, words, options);
  if (failed) process.exitCode = 1;
  const names = namesOf(outdated);
  if (outdated.length > 0)
    note(`\nA second plan is needed${names && ` for ${names}`}. Run "evalform plan" again.`);
  if (withheld.length > 0)
    throw new Error(`The reviewed changes no longer hold, and were not applied, for ${namesOf(withheld)}.`);
}
