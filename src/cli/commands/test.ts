import { InvalidArgumentError, Option, type Command } from "commander";
import { wholeNumber } from "../shared/arguments";
import { planningCommand, priceFile } from "./options";

function numberUpTo(most: number, rule: string): (text: string) => number {
  return (text) => {
    if (!/^\d*\.?\d+$/.test(text) || Number(text) > most)
      throw new InvalidArgumentError(`It must be ${rule}.`);
    return Number(text);
  };
}

/** For a command that calls judges. */
export function withJudgeOptions(command: Command): Command {
  return command
    .option("--judge-url <url>", "a chat API (default: EVALFORM_JUDGE_URL, else the provider's server)")
    .option("--judge-model <name>", "use this model in place of each scorer's")
    .option("--concurrency <n>", "judge calls at once (default: 32)", wholeNumber);
}

/** For one that tests them. */
export function withTestOptions(command: Command): Command {
  return withJudgeOptions(command.optionsGroup("Judge tests:"))
    .option("--cases <folder>", "where the cases are (default: cases)")
    .option(
      "--min-agreement <share>",
      "fail a judge that gets less right",
      numberUpTo(1, "from 0 to 1, such as 0.9"),
    )
    .option(
      "--max-error <number>",
      "fail a numeric judge whose mean error is larger",
      numberUpTo(Infinity, "0 or more, such as 0.5"),
    )
    .option("--repeat <n>", "calls for each case and version (default: 1)", wholeNumber)
    .option("--max-calls <n>", "make no call if it takes more than this many (default: 5000)", wholeNumber)
    .option("--no-cache", "neither use nor keep answers in .evalform/cache")
    .optionsGroup("Options:")
    .hook("preAction", () => {
      const { test, minAgreement, maxError } = command.opts();
      if (command.name() !== "test" && !test && (minAgreement ?? maxError) !== undefined)
        command.error(
          "error: --min-agreement and --max-error check nothing unless the judges are tested (--test).",
        );
    });
}

export function declareTest(program: Command): void {
  withTestOptions(
    planningCommand(program, "test", "Run the deployed and the proposed judges on labelled cases"),
  )
    .argument("[scorers...]", "names of scorers (default: all that have cases)")
    .addOption(priceFile)
    .addOption(new Option("--format <format>").choices(["text", "markdown", "json"]).default("text"))
    .action(async (scorers, options) => (await import("../test")).test(scorers, options));
}
