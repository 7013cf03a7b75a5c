import { Option, type Command } from "commander";
import { engineCommand, localOption, needing, textOrJson, WINDOWS } from "./options";

export function declareStatus(program: Command): void {
  const command = engineCommand(
    program,
    "status",
    "Show what runs, on which version, whether scores arrive, and how they moved",
  )
    .argument("[names...]", "only live evals and scorers whose name holds one of these (default: all)")
    .option("--managed", "only the live evals in this folder's state")
    .addOption(localOption)
    .addOption(new Option("--since <window>").choices(WINDOWS).default("24h"))
    .addOption(textOrJson)
    .option("--check", "exit with 1 if a judge has no scores, is degraded or is unknown")
    .option("--compare", "compare the two named live evals on the spans that both scored")
    .option("--html <file>", "also write a page with charts and single results")
    .action(async (names, options) => (await import("../status")).showStatus(names, options));
  needing(command, ["--engine", "--var", "--var-file"], ({ managed }) => !managed && "--managed");
}
