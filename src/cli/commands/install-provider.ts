import type { Command } from "commander";

export function declareInstallProvider(program: Command): void {
  program
    .command("install-provider")
    .description("Make this folder ready for plain terraform or tofu")
    .option("--global", "install for all your folders, as -chdir, Terragrunt and a plugin cache need")
    .option("--source <address>", "the provider's source address (default: the one that this folder uses)")
    .action(async (options) => (await import("../install-provider")).install(options));
}
