import { Option, type Command } from "commander";
import { localOption, textOrJson } from "./options";

export function declareCheckContract(program: Command): void {
  program
    .command("check-contract")
    .description("Try evalform's assumptions about the API on a server. Leaves one scorer there for good")
    .addOption(
      new Option("--url <url>", "the server (default: MISTRAL_SERVER_URL, else Mistral's)").conflicts(
        "local",
      ),
    )
    .addOption(localOption)
    .addOption(textOrJson)
    .action(async (options) => (await import("../check-contract")).checkContractCommand(options));
}
