import { Option, type Command } from "commander";
import { engineCommand, localOption } from "./options";

export function declareExport(program: Command): void {
  engineCommand(program, "export", "Write a workspace into this folder as code, prompt files and imports")
    .argument("[patterns...]", "only names that hold one of these, or match one with * (default: all)")
    .addOption(
      new Option("--language <language>", "default: this folder's, else typescript").choices([
        "typescript",
        "hcl",
      ]),
    )
    .addOption(localOption)
    .action(async (patterns, options) => (await import("../export")).exportCommand(patterns, options));
}
