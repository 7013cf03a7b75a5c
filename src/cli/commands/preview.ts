import type { Command } from "commander";
import { wholeNumber } from "../shared/arguments";
import { collect, spanCommand, STACKS, textOrJson } from "./options";

export function declarePreview(program: Command): void {
  spanCommand(program, "preview", "Show what each judge would read, or run its old and new version")
    .argument("[stacks...]", STACKS)
    .option("--live-eval <name>", "only those whose name or address holds this (repeatable)", collect)
    .option("--samples <n>", "spans for each live eval (default: 2, or 10 with --judge)", wholeNumber)
    .option("--judge", "run the judges, which sends them the spans and is billed")
    .option("--max-calls <n>", "the most chat completions that --judge makes", wholeNumber, 50)
    .option("--judge-url <url>", "a chat API (default: EVALFORM_JUDGE_URL, else the provider's server)")
    .option("--judge-model <name>", "use this model in place of each scorer's")
    .addOption(textOrJson)
    .action(async (stacks, options) => (await import("../preview")).preview(stacks, options));
}
