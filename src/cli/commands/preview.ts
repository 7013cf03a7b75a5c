import type { Command } from "commander";
import { wholeNumber } from "../shared/arguments";
import { collect, needing, priceFile, spanCommand, STACKS, textOrJson } from "./options";
import { JUDGE_FLAGS, withJudgeOptions } from "./test";

export function declarePreview(program: Command): void {
  const command = withJudgeOptions(
    spanCommand(program, "preview", "Show what each judge would read, or run its old and new version"),
  )
    .argument("[stacks...]", STACKS)
    .option("--live-eval <name>", "only those whose name or address holds this (repeatable)", collect)
    .option("--samples <n>", "spans for each live eval (default: 2, 10 to judge, 30 to save)", wholeNumber)
    .option("--judge", "run the judges, which sends them the spans and is billed")
    .option(
      "--max-calls <n>",
      "the most calls that --judge makes (default: 50, or 5000 with --samples)",
      wholeNumber,
    )
    .option("--save-cases <file>", "add the spans to a .jsonl, .csv or .yaml file of cases, to be labelled")
    .addOption(priceFile)
    .addOption(textOrJson)
    .action(async (stacks, options) => (await import("../preview")).preview(stacks, options));
  needing(command, [...JUDGE_FLAGS, "--prices"], ({ judge }) => !judge && "--judge");
}
