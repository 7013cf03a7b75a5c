import { InvalidArgumentError, Option, type Command, type OptionValues } from "commander";
import { wholeNumber } from "../shared/arguments";
import { callLimit, costLimit, needing, planningCommand, priceFile } from "./options";

function numberUpTo(most: number, rule: string): (text: string) => number {
  return (text) => {
    if (!/^\d*\.?\d+$/.test(text) || Number(text) > most)
      throw new InvalidArgumentError(`It must be ${rule}.`);
    return Number(text);
  };
}

export const JUDGE_FLAGS = ["--judge-url", "--judge-model", "--concurrency", "--max-calls"];

/** For a command that calls judges. */
export function withJudgeOptions(command: Command): Command {
  return command
    .option("--judge-url <url>", "a chat API (default: EVALFORM_JUDGE_URL, else the provider's server)")
    .option("--judge-model <name>", "use this model in place of each scorer's")
    .option("--concurrency <n>", "judge calls at once (default: 32)", wholeNumber);
}

/** For one that tests them. */
function withTestOptions(command: Command): Command {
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
    .optionsGroup("Options:");
}

/** For one that plans, and may add traffic and tests. `tests` names what turns those on. */
export function withSupplementOptions(command: Command, tests: string): Command {
  withTestOptions(command).addOption(callLimit).addOption(costLimit).addOption(priceFile);
  const hasSpans = ({ spans, since }: OptionValues): boolean => (spans ?? since) !== undefined;
  const testing = [...JUDGE_FLAGS, "--cases", "--min-agreement", "--max-error", "--repeat", "--no-cache"];
  needing(command, testing, ({ test }) => !test && tests);
  needing(command, ["--max-judge-calls", "--max-cost"], (it) => !hasSpans(it) && "--spans or --since");
  return needing(command, ["--prices"], (it) => !hasSpans(it) && !it.test && `--spans, --since or ${tests}`);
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
