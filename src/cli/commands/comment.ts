import type { Command } from "commander";
import { wholeNumber } from "../shared/arguments";
import { callLimit, spanCommand, STACKS } from "./options";

export function declareComment(program: Command): void {
  spanCommand(program, "comment", "Plan, and keep the result in one comment on a GitHub pull request")
    .argument("[stacks...]", STACKS)
    .addOption(callLimit)
    .option("--pr <number>", "the pull request (default: the one that started this Actions run)", wholeNumber)
    .action(async (stacks, options) => (await import("../comment")).comment(stacks, options));

  program
    .command("reviewed-digest")
    .description("Print the digest from the plan comment of the pull request that merged this commit")
    .argument("[stacks...]", "the stacks that were named to `comment`")
    .action(async (stacks) => (await import("../comment")).printReviewedDigest(stacks));
}
