import { Option, type Command } from "commander";
import { wholeNumber } from "../shared/arguments";
import { collect, spanCommand, STACKS } from "./options";
import { withSupplementOptions } from "./test";

const label = new Option(
  "--label <name>",
  "tells apart several plans of one folder, each with a comment of its own (default: TF_WORKSPACE)",
);

export function declareComment(program: Command): void {
  withSupplementOptions(
    spanCommand(program, "comment", "Plan, and keep the result in one comment on a GitHub pull request"),
    "the tests that --no-test turns off",
  )
    .argument("[stacks...]", STACKS)
    .addOption(label)
    .option("--pr <number>", "the pull request (default: the one that started this Actions run)", wholeNumber)
    .option("--no-test", "do not test the judges that it changes, though there are cases")
    .action(async (stacks, { test, ...options }) =>
      (await import("../comment")).comment(stacks, { ...options, test: test && "with-cases" }),
    );

  program
    .command("reviewed-digest")
    .description("Print the digest from the plan comment of the pull request that merged this commit")
    .argument("[stacks...]", "the stacks that were named to `comment`")
    .addOption(label)
    .option("--var-file <file>", "the files that were named to `comment` (repeatable)", collect)
    .action(async (stacks, options) => (await import("../comment")).printReviewedDigest(stacks, options));
}
