import { Option, type Command } from "commander";
import { collect, needing } from "./options";

export function declareInit(program: Command): void {
  const command = program
    .command("init")
    .description("Start a repository in this folder, with a sample judge and CI workflows")
    .addOption(new Option("--language <language>").choices(["typescript", "hcl"]).default("typescript"))
    .addOption(
      new Option("--framework <name>", "for TypeScript").choices(["cdktf", "cdktn"]).default("cdktf"),
    )
    .addOption(
      new Option("--backend <type>", "where the state is kept; CI needs a remote one")
        .choices(["local", "s3", "gcs", "azurerm", "pg"])
        .default("local"),
    )
    .option(
      "--backend-config <name=value>",
      "a setting of the backend, such as its bucket (repeatable)",
      collect,
    )
    .option(
      "--environments <names>",
      "such as staging,production: each gets a state, a key and a comment, and they apply in this order. NAME=WORKSPACE also names its Mistral workspace",
    )
    .action(async (options) => (await import("../init")).init(options));
  needing(command, ["--framework"], ({ language }) => language === "hcl" && "--language typescript");
}
