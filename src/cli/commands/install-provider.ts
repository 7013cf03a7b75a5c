import type { Command } from "commander";

export function declareInstallProvider(program: Command): void {
  program
    .command("install-provider")
    .description("Make this folder ready for plain terraform or tofu")
    .action(async () => (await import("../install-provider")).install());
}
