import { Option, type Command } from "commander";
import { wholeNumber } from "../shared/arguments";
import { callLimit, collect, spanCommand, STACKS } from "./options";

const label = new Option(
  "--label <name>",
  "tells apart several plans of one folder, each with a comment of its own (default: TF_WORKSPACE)",
);

export function declareComment(program: Command): void {
  spanCommand(program, "comment", "Plan, and keep the result in one comment on a GitHub pull request")
    .argument("[stacks...]", STACKS)
    .addOption(callLimit)
    .addOption(label)
    .option("--pr <number>", "the pull request (default: the one that started this Actions run)", wholeNumber)
    .action(async (stacks, options) => (await import("../comment")).comment(stacks, options));

  program
    .command("reviewed-digest")
    .description("Print the digest from the plan comment of the pull request that merged this commit")
    .argument("[stacks...]", "the stacks that were named to `comment`")
    .addOption(label)
    .option("--var-file <file>", "the files that were named to `comment` (repeatable)", collect)
    .action(async (stacks, options) => (await import("../comment")).printReviewedDigest(stacks, options));
}
