// The options that several commands take.
import { Option, type Command, type OptionValues } from "commander";
import { dollarAmount, wholeNumber } from "../shared/arguments";

export const localOption = new Option(
  "--local",
  "use the local workspace under .evalform/, which needs no account",
);
export const textOrJson = new Option("--format <format>").choices(["text", "json"]).default("text");
export const STACKS = "stacks of a CDKTF app (default: all)";
export const WINDOWS = ["1h", "24h", "7d", "30d"];
export const callLimit = new Option(
  "--max-judge-calls <n>",
  "fail above this many estimated calls a day",
).argParser(wholeNumber);
export const costLimit = new Option("--max-cost <dollars>", "fail above this estimated cost a day").argParser(
  dollarAmount,
);
export const priceFile = new Option(
  "--prices <file>",
  "dollars for a million tokens, by model (default: list prices)",
);
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Refuses the `flags` that would do nothing. `missing` names what they lack, if anything. */
export function needing(
  command: Command,
  flags: string[],
  missing: (options: OptionValues) => string | false,
): Command {
  return command.hook("preAction", () => {
    const given = command.options.find(
      (it) => flags.includes(it.long!) && command.getOptionValueSource(it.attributeName()) === "cli",
    );
    const lack = given && missing(command.opts());
    if (lack) command.error(`error: ${given.long} needs ${lack}.`);
  });
}

/** A command that hands this folder's code to Terraform or OpenTofu. */
export function engineCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .addOption(new Option("--engine <program>", "terraform, tofu or a path").env("EVALFORM_ENGINE"))
    .option("--var <name=value>", "set a variable (repeatable)", collect)
    .option("--var-file <file>", "read variables from a file (repeatable)", collect);
}

/** One that also reads the state and the workspace. */
export function planningCommand(program: Command, name: string, description: string): Command {
  return engineCommand(program, name, description)
    .addOption(localOption)
    .option(
      "--target <address>",
      "plan only this resource or module, and what it needs (repeatable)",
      collect,
    )
    .option("--lock-timeout <duration>", "wait this long for the state's lock, such as 5m")
    .option(
      "--parallelism <n>",
      "resources at once (default: 100, or 10 beside other providers)",
      wholeNumber,
    );
}

/** One that can also try the plan on spans. */
export function spanCommand(program: Command, name: string, description: string): Command {
  return planningCommand(program, name, description)
    .option("--spans <file>", "spans to try it on: OTLP JSON or JSON Lines, gzipped or not")
    .addOption(
      new Option("--since <window>", "or a sample of the workspace's own spans")
        .choices(WINDOWS)
        .conflicts("spans"),
    );
}

/** One that writes the state and the workspace. */
export function applyingCommand(program: Command, name: string, description: string): Command {
  return planningCommand(program, name, description)
    .option("--auto-approve", "do not ask")
    .option("--state-persists", "under CI: the local state file is kept between runs");
}
