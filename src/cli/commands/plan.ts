import { Option, type Command } from "commander";
import { spanCommand, STACKS } from "./options";
import { withSupplementOptions } from "./test";

export function declarePlan(program: Command): void {
  withSupplementOptions(spanCommand(program, "plan", "Show what apply would change"), "--test")
    .argument("[stacks...]", STACKS)
    .option("--test", "also test the judges that it changes on their cases, which is billed")
    .addOption(new Option("--format <format>").choices(["text", "markdown", "json"]).default("text"))
    .option("--strict", "fail on warnings too")
    .option("--out <file>", "save the plan, for `apply FILE`")
    .option("--engine-json <file>", "save the engine's own plan for policy tools, without sensitive values")
    .option("--detailed-exitcode", "exit 2 when there is an action to take")
    .action(async (stacks, options) => (await import("../plan")).plan(stacks, options));
}
