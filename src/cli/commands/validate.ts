import type { Command } from "commander";
import { engineCommand, STACKS, textOrJson } from "./options";

export function declareValidate(program: Command): void {
  engineCommand(program, "validate", "Run all checks that need no key or state")
    .argument("[stacks...]", STACKS)
    .addOption(textOrJson)
    .option(
      "--strict",
      "fail on warnings too, and on a module, scorer or live eval that could not be checked",
    )
    .action(async (stacks, options) => (await import("../validate")).validate(stacks, options));
}
