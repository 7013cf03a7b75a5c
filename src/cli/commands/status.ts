import { Option, type Command } from "commander";
import { localOption, textOrJson, WINDOWS } from "./options";

export function declareStatus(program: Command): void {
  program
    .command("status")
    .description("Show what runs, on which version, and whether scores arrive")
    .argument("[names...]", "only live evals whose name holds one of these (default: all)")
    .addOption(localOption)
    .addOption(new Option("--since <window>").choices(WINDOWS).default("24h"))
    .addOption(textOrJson)
    .option("--html <file>", "also write a page with charts and the newest results")
    .action(async (names, options) => (await import("../status")).status(names, options));
}
