import type { Command } from "commander";
import { applyingCommand, STACKS } from "./options";

export function declareApply(program: Command): void {
  applyingCommand(program, "apply", "Plan, ask, and make the changes")
    .argument("[stacks or file...]", `${STACKS}, or a plan that --out saved`)
    .option("--expect <digest>", "apply without asking if the plan has this digest, else refuse")
    .action(async (words, options) => (await import("../apply")).apply(words, options));

  applyingCommand(program, "destroy", "Delete the live evals and forget the scorers")
    .argument("[stacks...]", STACKS)
    .action(async (stacks, options) =>
      (await import("../apply")).apply(stacks, { ...options, destroy: true }),
    );
}
